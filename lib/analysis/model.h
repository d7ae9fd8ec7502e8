/* A pattern as a set of periodic objects, which says where its cells are at any time, past or
 * future, for as long as the objects leave each other alone. Time 0 is when it was made. */
#ifndef ANALYSIS_MODEL_H
#define ANALYSIS_MODEL_H

#include "analysis/step.h"

#define NEVER INT64_MAX

struct object {
    int64_t period, shift[2]; /* the shortest, and the displacement in it */
    size_t first_phase;
    /* Holds the object at any time t, once moved by shift * t / period, rounded down. */
    struct box hull;
};

/* All zeros is an empty model. */
struct model {
    struct buffer objects;
    size_t count;
    struct shape cells;       /* of every phase of every object, one after another */
    struct buffer phase_ends; /* size_t */
    size_t phase_count;
    struct shape rest; /* the cells that are in no object */
    int64_t horizon;   /* for this long, nothing disturbs the objects */
    int64_t laps[2];   /* the sides of a plain torus, after which it all repeats; or 0 */
    int64_t clear_for; /* of any other edge, or NEVER */
    struct shape next; /* scratch */
};

/* Replaces the model with the objects among `cells` that have periods up to `horizon`. */
bool model_build(struct lab *lab, struct model *model, struct spots cells, int64_t horizon);
/* The same for cells of which some are known to recur after `period`, moved by `move`. */
bool model_build_periodic(struct lab *lab, struct model *model, struct spots cells, int64_t period,
                          spot move);
/* If they recur as a whole, that leaves no rest. */
static inline bool model_build_loop(struct lab *lab, struct model *model, struct spots cells,
                                    int64_t period) {
    return model_build_periodic(lab, model, cells, period, 0);
}
/* Adds the cells as one object, if alone they recur within `horizon`. */
bool model_add(struct lab *lab, struct model *model, struct spots cells, int64_t horizon);
void model_clear(struct model *model);
void model_free(struct lab *lab, struct model *model);

static inline const struct object *model_object(const struct model *model, size_t index) {
    return (const struct object *)model->objects.data + index;
}

static inline bool object_moves(const struct object *object) {
    return object->shift[AXIS_X] || object->shift[AXIS_Y];
}
static inline bool same_pace(const struct object *a, const struct object *b, enum axis axis) {
    return a->shift[axis] * b->period == b->shift[axis] * a->period;
}
static inline bool same_velocity(const struct object *a, const struct object *b) {
    return same_pace(a, b, AXIS_X) && same_pace(a, b, AXIS_Y);
}

static inline bool model_wraps(const struct model *model) {
    return model->laps[AXIS_X] || model->laps[AXIS_Y];
}
/* Its period; but on an axis that wraps, how long it takes to come back. */
int64_t object_round_trip(const struct model *model, const struct object *object, enum axis axis);
/* The copies of `box` that overlap `target`, as numbers of laps. Off a torus that is 0 or none. */
struct box copies_over(const struct model *model, struct box box, struct box target);

/* `phase` is below the period. */
struct spots object_phase(const struct model *model, const struct object *object, int64_t phase);
struct box object_hull_at(const struct object *object, int64_t time);
/* Appends the object's cells at that time, counted from `origin`. They must be within reach. */
void object_paint(struct lab *lab, const struct model *model, const struct object *object,
                  int64_t time, const int64_t origin[2], struct shape *out);
/* The same; but along a side that wraps they are put from 0 to its length, from however far. */
void object_paint_wrapped(struct lab *lab, const struct model *model, const struct object *object,
                          int64_t time, const int64_t origin[2], struct shape *out);
/* Replaces `out` with the cells of all the objects, wrapped. */
void model_paint(struct lab *lab, const struct model *model, int64_t time, struct shape *out);

#endif
