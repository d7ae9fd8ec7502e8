/* The shape of the universe, which a rule's suffix names. */
#ifndef RULE_GRID_H
#define RULE_GRID_H

#include <zoe/status.h>

#define MAX_GRID_SIDE 2000000000 /* as in Golly */

enum axis { AXIS_X, AXIS_Y };

/* All zeros is the unbounded plane. */
struct grid {
    int64_t size[2]; /* by axis; 0 where there is no bound */
    bool wraps;      /* a torus; otherwise all beyond the bounds is dead for ever */
};

static inline bool grid_is_bounded(const struct grid *grid) {
    return grid->size[AXIS_X] || grid->size[AXIS_Y];
}
static inline bool grid_is_finite(const struct grid *grid) {
    return grid->size[AXIS_X] && grid->size[AXIS_Y];
}
/* The coordinate of the first column or row. */
static inline int64_t grid_start(const struct grid *grid, enum axis axis) {
    return -(grid->size[axis] / 2);
}

/* `text` is what follows the colon. */
zoe_status grid_parse(const char *text, struct grid *out, zoe_error *err);
/* Writes the suffix, colon included; "" for the unbounded plane. */
void grid_format(const struct grid *grid, char *out, size_t size);

#endif
