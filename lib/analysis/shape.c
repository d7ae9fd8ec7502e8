#include "analysis/shape.h"

#include <limits.h>
#include <stdlib.h>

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
    /* Unsigned, since cells at opposite extremes differ by more than a place holds. */
    uint64_t difference = 0;
    for (size_t i = 0; i < a.count; i++) {
        uint64_t own = (uint64_t)spot_place(b.at[i]) - (uint64_t)spot_place(a.at[i]);
        if ((i && own != difference) || spot_mark(a.at[i]) != spot_mark(b.at[i]))
            return false;
        difference = own;
    }
    *move = spot_of((int64_t)difference, 0);
    return true;
}

bool spots_hold(struct spots cells, spot cell) {
    size_t at = spots_find(cells, cell);
    return at < cells.count && cells.at[at] == cell;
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
    qsort(shape->store.data, shape->count, sizeof(spot), compare_spots);
    shape_mask(shape, UINT_MAX);
}

void shape_mask(struct shape *shape, unsigned kept_bits) {
    spot *cells = shape->store.data;
    size_t kept = 0;
    for (size_t i = 0; i < shape->count; i++) {
        cells[kept] = spot_of(spot_place(cells[i]), spot_mark(cells[i]) & kept_bits);
        kept += !kept || cells[kept] != cells[kept - 1];
    }
    shape->count = kept;
}

unsigned pattern_parities(const struct lab *lab, const zoe_pattern *pattern) {
    if (!pattern->cells.root)
        return 0;
    bool odd_place = false;
    for (int axis = AXIS_X; axis <= AXIS_Y && lab->is_triangular; axis++)
        odd_place ^=
            mpz_odd_p(pattern->extent.start[axis].value) ^ (grid_start(&lab->rule->grid, axis) & 1);
    return (odd_place ? ODD_PLACE : 0) |
           (lab->rule->alternates && mpz_odd_p(pattern->generation.value) ? ODD_GENERATION : 0);
}

struct listing {
    spot *next;
    int64_t corner;
    unsigned parities, flipped; /* at the corner, and how they differ at an odd distance from it */
};

static bool list_run(void *user, int64_t x, int64_t y, int64_t length, uint8_t state) {
    struct listing *listing = user;
    for (int64_t end = x + length; x < end; x++)
        *listing->next++ =
            spot_of(listing->corner + y * PLACES_A_ROW + x,
                    (state - 1U) | (listing->parities ^ ((x + y) % 2 ? listing->flipped : 0)));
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
    struct listing listing = {out->store.data, spot_place(spot_at(corner[AXIS_X], corner[AXIS_Y])),
                              pattern_parities(lab, pattern), lab->is_triangular ? ODD_PLACE : 0};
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
        const spot past_all = spot_of(INT64_MAX, 0);
        spot from_a = i < a.count ? a.at[i] : past_all, from_b = j < b.count ? b.at[j] : past_all;
        unsigned in_a = from_a <= from_b, in_b = from_b <= from_a;
        cells[out->count] = MIN(from_a, from_b);
        out->count += keep >> (in_a + 2 * in_b - 1) & 1;
        i += in_a;
        j += in_b;
    }
}
