#include "analysis/shape.h"

#include <stdlib.h>

/* Setting out on any operation costs about as much as this many cells. */
#define OVERHEAD 4
#define PAST_ALL (INT64_MAX - 2 * SPOT_ROW)

struct box box_around(struct box a, struct box b) {
    return (struct box){{MIN(a.first[0], b.first[0]), MIN(a.first[1], b.first[1])},
                        {MAX(a.last[0], b.last[0]), MAX(a.last[1], b.last[1])}};
}

struct box box_overlap(struct box a, struct box b) {
    return (struct box){{MAX(a.first[0], b.first[0]), MAX(a.first[1], b.first[1])},
                        {MIN(a.last[0], b.last[0]), MIN(a.last[1], b.last[1])}};
}

struct box box_grown(struct box box, int64_t margin) {
    return (struct box){{box.first[0] - margin, box.first[1] - margin},
                        {box.last[0] + margin, box.last[1] + margin}};
}

struct box box_moved(struct box box, int64_t dx, int64_t dy) {
    return (struct box){{box.first[0] + dx, box.first[1] + dy},
                        {box.last[0] + dx, box.last[1] + dy}};
}

struct box spots_box(struct spots cells) {
    struct box box = EMPTY_BOX;
    for (size_t i = 0; i < cells.count; i++) {
        int64_t x = spot_on(cells.at[i], AXIS_X), y = spot_on(cells.at[i], AXIS_Y);
        box = box_around(box, (struct box){{x, y}, {x, y}});
    }
    return box;
}

size_t spots_find(struct spots cells, spot cell) {
    size_t first = 0;
    for (size_t end = cells.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (cells.at[middle] < cell)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

bool spots_match(struct spots a, struct spots b, spot *move) {
    if (a.count != b.count)
        return false;
    /* Unsigned, since cells at opposite extremes differ by more than a spot holds. */
    uint64_t difference = a.count ? (uint64_t)b.at[0] - (uint64_t)a.at[0] : 0;
    for (size_t i = 1; i < a.count; i++)
        if ((uint64_t)b.at[i] - (uint64_t)a.at[i] != difference)
            return false;
    *move = (spot)difference;
    return true;
}

bool spots_equal(struct spots a, struct spots b) {
    spot move = 0;
    return spots_match(a, b, &move) && !move;
}

/* Room for `more` cells at the shape's end, or NULL. */
static spot *room_for(struct lab *lab, struct shape *shape, size_t more) {
    return lab_reserve(lab, &shape->store, (shape->count + more + 1) * sizeof(spot))
               ? (spot *)shape->store.data + shape->count
               : NULL;
}

void shape_add(struct lab *lab, struct shape *shape, struct spots cells, spot move) {
    spot *out = room_for(lab, shape, cells.count);
    for (size_t i = 0; out && i < cells.count; i++, shape->count++)
        out[i] = cells.at[i] + move;
}

void shape_add_within(struct lab *lab, struct shape *shape, struct spots cells, spot move,
                      struct box box) {
    if (!lab_spend(lab, cells.count / 4 + 1) || !room_for(lab, shape, cells.count))
        return;
    for (size_t i = 0; i < cells.count; i++) {
        spot cell = cells.at[i] + move;
        if (box_holds(box, spot_on(cell, AXIS_X), spot_on(cell, AXIS_Y)))
            ((spot *)shape->store.data)[shape->count++] = cell;
    }
}

static int compare_spots(const void *a, const void *b) {
    return (*(const spot *)a > *(const spot *)b) - (*(const spot *)a < *(const spot *)b);
}

void shape_sort(struct lab *lab, struct shape *shape) {
    if (!shape->count || !lab_spend(lab, 4 * shape->count))
        return;
    spot *cells = shape->store.data;
    qsort(cells, shape->count, sizeof *cells, compare_spots);
    size_t kept = 1;
    for (size_t i = 1; i < shape->count; i++)
        if (cells[i] != cells[kept - 1])
            cells[kept++] = cells[i];
    shape->count = kept;
}

struct listing {
    spot *next, corner;
};

static bool list_run(void *user, int64_t x, int64_t y, int64_t length, uint8_t state) {
    (void)state;
    struct listing *listing = user;
    for (int64_t i = 0; i < length; i++)
        *listing->next++ = listing->corner + spot_at(x + i, y);
    return true;
}

bool shape_of_pattern(struct lab *lab, const zoe_pattern *pattern, const struct extent *origin,
                      struct shape *out) {
    const struct extent *extent = &pattern->extent;
    int64_t population = 0, corner[2] = {0};
    out->count = 0;
    bool fits = zoe_int_get(&extent->population, &population) && population <= lab->work_left / 4;
    zoe_int offset;
    mpz_init(offset.value);
    for (int axis = AXIS_X; axis <= AXIS_Y && fits && population; axis++) {
        zoe_int_subtract(&offset, &extent->start[axis], &origin->start[axis]);
        fits = zoe_int_get(&offset, &corner[axis]) && corner[axis] > -MAX_SHAPE_REACH &&
               mpz_cmp_si(extent->size[axis].value, MAX_SHAPE_REACH - corner[axis]) < 0;
    }
    mpz_clear(offset.value);
    if (!fits || !lab_spend(lab, (size_t)population) || !room_for(lab, out, (size_t)population))
        return false;
    struct listing listing = {out->store.data, spot_at(corner[AXIS_X], corner[AXIS_Y])};
    out->count = (size_t)population;
    return lab_note(lab, zoe_pattern_each_run(pattern, list_run, &listing, lab->err));
}

void shape_combine(struct lab *lab, struct spots a, struct spots b, unsigned keep,
                   struct shape *out) {
    out->count = 0;
    spot *cells = room_for(lab, out, a.count + b.count);
    if (!cells || !lab_spend(lab, (a.count + b.count) / 8 + 1))
        return;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        spot from_a = i < a.count ? a.at[i] : INT64_MAX, from_b = j < b.count ? b.at[j] : INT64_MAX;
        unsigned in_a = from_a <= from_b, in_b = from_b <= from_a;
        cells[out->count] = MIN(from_a, from_b);
        out->count += keep >> (in_a + 2 * in_b - 1) & 1;
        i += in_a;
        j += in_b;
    }
}

/* Sums each entry with those `distance` before and after it. `in` ends with PAST_ALL. */
static size_t spread(const struct tally_entry *in, spot distance, struct tally_entry *out) {
    const struct tally_entry *ahead = in, *own = in, *behind = in;
    size_t count = 0;
    while (behind->cell != PAST_ALL) {
        spot early = ahead->cell - distance, late = behind->cell + distance;
        spot cell = MIN(MIN(early, late), own->cell);
        uint32_t from_ahead = early == cell, from_own = own->cell == cell,
                 from_behind = late == cell;
        out[count++] = (struct tally_entry){
            cell, from_ahead * ahead->total + from_own * own->total + from_behind * behind->total,
            from_own & own->alive};
        ahead += from_ahead;
        own += from_own;
        behind += from_behind;
    }
    out[count].cell = PAST_ALL;
    return count;
}

size_t shape_tally(struct lab *lab, struct spots cells, const struct tally_entry **out) {
    struct buffer *first = &lab->tallies[0], *second = &lab->tallies[1];
    if (!lab_spend(lab, cells.count + OVERHEAD) ||
        !lab_reserve(lab, first, (cells.count + 1) * sizeof **out) ||
        !lab_reserve(lab, second, (3 * cells.count + 1) * sizeof **out))
        return 0;
    struct tally_entry *entries = first->data;
    for (size_t i = 0; i < cells.count; i++)
        entries[i] = (struct tally_entry){cells.at[i], 1, true};
    entries[cells.count].cell = PAST_ALL;
    size_t across = spread(entries, 1, second->data);
    if (!lab_reserve(lab, first, (3 * across + 1) * sizeof **out))
        return 0;
    *out = first->data;
    return spread(second->data, SPOT_ROW, first->data);
}

void shape_step(struct lab *lab, struct spots cells, struct shape *out) {
    const struct tally_entry *entries = NULL;
    size_t count = shape_tally(lab, cells, &entries), kept = 0;
    out->count = 0;
    spot *next = room_for(lab, out, count);
    for (size_t i = 0; next && i < count; i++) {
        next[kept] = entries[i].cell;
        kept += lives_on(lab, entries[i]);
    }
    out->count = kept;
}
