/* Cells as a sorted list: slower to evolve than in an engine, but easy to take apart. */
#ifndef ANALYSIS_SHAPE_H
#define ANALYSIS_SHAPE_H

#include "analysis/lab.h"
#include "pattern/pattern.h"

/* A cell: its place in the high word, and its mark in the low. A place is y * 2^32 + x, so the
 * order is reading order, and a move is the addition of a spot that has no mark. */
__extension__ typedef __int128 spot;

/* A mark is the cell's state less one, with these where the rule heeds them. So cells that match
 * have the same future, in any rule. */
enum { STATE_PART = 0xff, ODD_GENERATION = 0x100, ODD_PLACE = 0x200 };

/* Shapes start within this of the origin, which leaves them room to move. */
#define MAX_SHAPE_REACH (INT64_C(3) << 29)
#define PLACES_A_ROW (INT64_C(1) << 32)

static inline spot spot_of(int64_t place, unsigned mark) { return place * ((spot)1 << 64) | mark; }
static inline spot spot_at(int64_t x, int64_t y) { return spot_of(y * PLACES_A_ROW + x, 0); }
static inline int64_t spot_place(spot cell) { return (int64_t)(cell >> 64); }
static inline unsigned spot_mark(spot cell) { return (unsigned)cell; }
static inline unsigned spot_state(spot cell) { return (spot_mark(cell) & STATE_PART) + 1; }
static inline int64_t spot_on(spot cell, enum axis axis) {
    int64_t place = spot_place(cell);
    return axis == AXIS_X ? (int32_t)place : (place - (int32_t)place) / PLACES_A_ROW;
}

/* Both ends are inside. */
struct box {
    int64_t first[2], last[2];
};

#define EMPTY_BOX ((struct box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}})
struct box box_around(struct box a, struct box b);
struct box box_overlap(struct box a, struct box b);
struct box box_grown(struct box box, int64_t margin);
struct box box_moved(struct box box, int64_t dx, int64_t dy);
static inline bool box_is_empty(struct box box) {
    return box.first[AXIS_X] > box.last[AXIS_X] || box.first[AXIS_Y] > box.last[AXIS_Y];
}
static inline bool box_encloses(struct box outer, struct box inner) {
    return inner.first[AXIS_X] >= outer.first[AXIS_X] && inner.last[AXIS_X] <= outer.last[AXIS_X] &&
           inner.first[AXIS_Y] >= outer.first[AXIS_Y] && inner.last[AXIS_Y] <= outer.last[AXIS_Y];
}
static inline bool box_holds(struct box box, int64_t x, int64_t y) {
    return x >= box.first[AXIS_X] && x <= box.last[AXIS_X] && y >= box.first[AXIS_Y] &&
           y <= box.last[AXIS_Y];
}

/* Borrowed cells. */
struct spots {
    const spot *at;
    size_t count;
};

/* Owned cells. All zeros is an empty shape. */
struct shape {
    struct buffer store;
    size_t count;
};

static inline struct spots spots_of(const struct shape *shape) {
    return (struct spots){shape->store.data, shape->count};
}
static inline void shape_swap(struct shape *a, struct shape *b) {
    struct shape held = *a;
    *a = *b;
    *b = held;
}
static inline void shape_free(struct lab *lab, struct shape *shape) {
    buffer_free(lab->ctx, &shape->store);
    shape->count = 0;
}
/* The list ends with NULL. */
static inline void shapes_free(struct lab *lab, struct shape *const *shapes) {
    while (*shapes)
        shape_free(lab, *shapes++);
}

struct box spots_box(struct spots cells);
/* The index of the first that is not before `cell`. */
size_t spots_find(struct spots cells, spot cell);
/* Whether `b` is `a` moved, and if so by how much. */
bool spots_match(struct spots a, struct spots b, spot *move);
bool spots_hold(struct spots cells, spot cell);
bool spots_equal(struct spots a, struct spots b);

/* These append, in any order. Call shape_sort after them. */
void shape_add(struct lab *lab, struct shape *shape, struct spots cells, spot move);
void shape_add_within(struct lab *lab, struct shape *shape, struct spots cells, spot move,
                      struct box box);
/* Also drops repeats. */
void shape_sort(struct lab *lab, struct shape *shape);
/* Keeps only those bits of each mark, and drops the repeats that this makes. */
void shape_mask(struct shape *shape, unsigned kept_bits);

/* ODD_GENERATION and ODD_PLACE, for the corner of the pattern's bounding box. */
unsigned pattern_parities(const struct lab *lab, const zoe_pattern *pattern);

/* Each of the rest replaces `out`, which must not be an input. */

/* False if the pattern is too large, or too far from the corner of `origin`. */
bool shape_of_pattern(struct lab *lab, const zoe_pattern *pattern, const struct extent *origin,
                      struct shape *out);

enum { ONLY_IN_A = 1, ONLY_IN_B = 2, IN_BOTH = 4, IN_EITHER = 7 };
void shape_combine(struct lab *lab, struct spots a, struct spots b, unsigned keep,
                   struct shape *out);

#endif
