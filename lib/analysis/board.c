/* A plain torus is the plane with a pattern that repeats, so there the objects are found among
 * copies of the cells. Any other edge has to be left alone. */
#include "analysis/board.h"

/* How far an object may jut out over a torus's edge. */
#define LONGEST_OVERHANG 64

/* 0 unless the side is that of a plain torus, whose copies can be listed and are alike: with an odd
 * lap, a triangle's would point the other way. */
static int64_t lap_of(const struct lab *lab, enum axis axis) {
    const struct grid *grid = &lab->rule->grid;
    int64_t lap = grid_wraps(grid) && grid_is_straight(grid) ? grid->size[axis] : 0;
    return lap < MAX_SHAPE_REACH / 2 && !(lab->is_triangular && lap % 2) ? lap : 0;
}

static int64_t overhang(const struct lab *lab, enum axis axis) {
    return MIN(lap_of(lab, axis), LONGEST_OVERHANG * (int64_t)lab->range);
}

/* So deep that within the horizon, no object of the board can meet what the cut has disturbed. */
static int64_t depth_of_copies(const struct lab *lab, enum axis axis, int64_t horizon) {
    return overhang(lab, axis) + (2 * horizon + 4) * lab->range;
}

static int64_t copies_each_side(const struct lab *lab, enum axis axis, int64_t horizon) {
    int64_t lap = lap_of(lab, axis);
    return lap ? howmany(depth_of_copies(lab, axis, horizon), lap) : 0;
}

double copies_on_grid(const struct lab *lab, int64_t horizon) {
    double copies = 1;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t lap = lap_of(lab, axis);
        copies *= lap ? 1 + 2 * (double)depth_of_copies(lab, axis, horizon) / (double)lap : 1;
    }
    return copies;
}

static void unroll(struct lab *lab, struct spots cells, struct box board, int64_t horizon,
                   struct shape *out) {
    const struct grid *grid = &lab->rule->grid;
    int64_t across = copies_each_side(lab, AXIS_X, horizon),
            down = copies_each_side(lab, AXIS_Y, horizon);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        board.first[axis] -= depth_of_copies(lab, axis, horizon);
        board.last[axis] += depth_of_copies(lab, axis, horizon);
    }
    for (int64_t y = -down; y <= down && lab_ok(lab); y++)
        for (int64_t x = -across; x <= across; x++)
            shape_add_within(lab, out, cells,
                             spot_at(x * grid->size[AXIS_X], y * grid->size[AXIS_Y]), board);
    shape_sort(lab, out);
}

/* For how long the object is sure to keep off the edges that it must: NEVER, or negative if it is
 * on one now. */
static int64_t time_to_edge(const struct lab *lab, const struct object *object, struct box board) {
    const struct grid *grid = &lab->rule->grid;
    int64_t time = NEVER;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!grid->size[axis])
            continue;
        /* What lies along a twisted or shifted edge may feel what lies along another. */
        int64_t margin = lap_of(lab, axis) ? overhang(lab, axis) : grid_wraps(grid) * -lab->range;
        int64_t before = object->hull.first[axis] - board.first[axis] + margin,
                after = board.last[axis] + margin - object->hull.last[axis],
                shift = object->shift[axis];
        if (before < 0 || after < 0)
            return -1;
        if (shift && !lap_of(lab, axis))
            time = MIN(time, (shift > 0 ? after / shift : before / -shift) * object->period);
    }
    return time;
}

/* Keeps one copy of each object: that which starts on the board. */
static bool drop_copies(const struct lab *lab, struct model *model, struct box board) {
    struct object *objects = model->objects.data;
    size_t kept = 0;
    for (size_t i = 0; i < model->count; i++) {
        spot first = object_phase(model, &objects[i], 0).at[0];
        if (!box_holds(board, spot_on(first, AXIS_X), spot_on(first, AXIS_Y)))
            continue;
        model->clear_for = MIN(model->clear_for, time_to_edge(lab, &objects[i], board));
        objects[kept++] = objects[i];
    }
    model->count = kept;
    model->rest.count = 0;
    return model->clear_for >= 0;
}

bool model_build_on_grid(struct lab *lab, struct model *model, const zoe_pattern *pattern,
                         struct spots cells, int64_t horizon) {
    const struct grid *grid = &lab->rule->grid;
    if (!grid_is_bounded(grid))
        return model_build(lab, model, cells, horizon);
    struct box board = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!grid->size[axis])
            continue;
        board.first[axis] = lap_of(lab, axis) ? 0
                                              : grid_start(grid, axis) -
                                                    mpz_get_si(pattern->extent.start[axis].value);
        board.last[axis] = board.first[axis] + grid->size[axis] - 1;
    }
    struct shape copies = {0};
    unroll(lab, cells, board, horizon, &copies);
    bool whole =
        model_build(lab, model, spots_of(&copies), horizon) && drop_copies(lab, model, board);
    size_t population = 0;
    for (size_t i = 0; i < model->count && whole; i++)
        population += object_phase(model, model_object(model, i), 0).count;
    whole = whole && population == cells.count;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        model->laps[axis] = lap_of(lab, axis);
    if (whole)
        model_paint(lab, model, 0, &copies);
    whole = whole && spots_equal(spots_of(&copies), cells) && lab_ok(lab);
    shape_free(lab, &copies);
    return whole;
}
