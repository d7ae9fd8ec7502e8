/* The plain evaluator that everything else is compared with: a byte a cell, and no tricks. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "support.h"

#include "rule/rule.h"

/* A rectangle of cells. Beyond it is dead space, or in a direction that wraps its far side. */
struct board {
    int64_t start[2], size[2];
    bool wraps[2];
    uint8_t *cells;
};

/* The rule's grid, where that is bounded. Elsewhere `cells` with `margin` all round. */
struct board board_new(const struct grid *grid, const struct cells *cells, int64_t margin);
void board_advance(struct board *board, const zoe_rule *rule, int64_t generations);
struct cells board_cells(const struct board *board);

static inline uint8_t *board_at(const struct board *board, int64_t x, int64_t y) {
    return &board->cells[(y - board->start[AXIS_Y]) * board->size[AXIS_X] + x -
                         board->start[AXIS_X]];
}

/* Life one time in three, since it has a circuit of its own. */
zoe_rule *random_rule(struct random *random, const struct grid *grid);

#endif
