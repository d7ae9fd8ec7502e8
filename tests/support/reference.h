/* The plain evaluator that everything else is compared with: a byte a cell, and no tricks. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "random_rules.h"

/* A rectangle of states, to be freed with free(cells). In a direction in which the rule's grid is
 * bounded, it spans the grid. In any other, there is empty space beyond it. */
struct board {
    int64_t start[2], size[2];
    bool odd; /* whether its generation is */
    uint8_t *cells;
};

/* `cells` in state 1, with `margin` all round. */
struct board board_new(const struct grid *grid, const struct cells *cells, int64_t margin);
/* These leave room for all that can grow in so many generations. */
struct board board_of(const zoe_pattern *pattern, int64_t generations);
/* A soup of any of the rule's states, at most `side` in size, at some place on its grid. */
struct board board_of_soup(const zoe_rule *rule, struct random *random, const int64_t side[2],
                           int64_t generations);

void board_advance(struct board *board, const zoe_rule *rule, int64_t generations);

/* Those that are not in state 0. */
struct cells board_cells(const struct board *board);
/* At generation 0. */
zoe_pattern *board_pattern(zoe_context *ctx, const struct board *board, const zoe_rule *rule);
/* Whether every cell has the same state in both. */
bool board_matches(const struct board *board, const zoe_pattern *pattern);

static inline size_t board_area(const struct board *board) {
    return (size_t)(board->size[AXIS_X] * board->size[AXIS_Y]);
}
static inline uint8_t *board_at(const struct board *board, int64_t x, int64_t y) {
    return &board->cells[(y - board->start[AXIS_Y]) * board->size[AXIS_X] + x -
                         board->start[AXIS_X]];
}

#endif
