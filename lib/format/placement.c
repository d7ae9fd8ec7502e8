/* Where the cells that have been read go on their grid. */
#include "format/reading.h"

/* Golly's placement of a pattern that has a size but no position. */
static int64_t offset_by_size(const struct reading *reading, const struct grid *grid,
                              enum axis along) {
    bool fits = true;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        fits = fits && reading->size[axis] > 0 &&
               (!grid->size[axis] || reading->size[axis] <= grid->size[axis]);
    return fits ? -(reading->size[along] / 2) : grid_start(grid, along);
}

/* Whether the canvas's (0, 0) is an odd cell of a grid, once the file's own placement is done. */
static bool origin_parity(const struct reading *reading, const struct grid *grid) {
    bool by_size = !reading->positioned && reading->sized && grid_is_bounded(grid);
    if (!reading->positioned && !by_size)
        return false;
    bool parity = grid_starts_odd(grid);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        parity ^= by_size ? offset_by_size(reading, grid, axis) % 2 != 0
                          : mpz_odd_p(reading->offset[axis]);
    return parity;
}

zoe_status reading_place_cells(struct reading *reading) {
    zoe_pattern *pattern = reading->pattern;
    const struct grid *grid = &pattern->rule->grid;
    /* Golly reads "x = 0, y = 0" as the corner of the file's own grid, but that says nothing
     * about a grid that the caller chose. */
    bool has_size = reading->sized && (reading->size[AXIS_X] > 0 || !reading->options.rule);
    bool turned_over = origin_parity(reading, reading->options.rule ? &reading->own_grid : grid) !=
                       grid_starts_odd(grid);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (grid_is_bounded(grid) && !reading->positioned && has_size)
            mpz_set_si(reading->offset[axis], offset_by_size(reading, grid, axis));
        mpz_add(pattern->cells.corner[axis], pattern->cells.corner[axis], reading->offset[axis]);
        turned_over ^= mpz_odd_p(reading->offset[axis]);
    }
    TRY(pattern_measure(pattern, reading->err));
    /* Triangles point as they do on the file's own grid. */
    bool parity = pattern_parity(pattern) != turned_over;

    /* A position that the file chose for its own grid is never changed. */
    bool may_move = !reading->positioned || reading->options.rule;
    for (int axis = AXIS_X; axis <= AXIS_Y && may_move; axis++) {
        bool could_fit = mpz_cmp_si(pattern->extent.size[axis].value, grid->size[axis]) <= 0;
        bool unplaced = !reading->positioned && !has_size && grid->size[axis];
        if (unplaced || (could_fit && !pattern_is_on_grid(pattern, axis)))
            pattern_centre(pattern, axis);
    }
    pattern_restore_parity(pattern, parity);
    zoe_status status = pattern_fit_grid(pattern, reading->options.crop, reading->err);
    if (status == ZOE_E_RANGE && reading->err && !reading->options.rule)
        reading->err->line = reading->rule_line + reading_line(reading, reading->rule_at);
    return status;
}
