/* Making the plain evaluator's boards, and comparing them with patterns. */
#include "reference.h"

static struct board board_around(const struct grid *grid, const int64_t start[2],
                                 const int64_t size[2], int64_t margin) {
    struct board board = {0};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        bool bounded = grid->size[axis];
        board.start[axis] = bounded ? grid_start(grid, axis) : start[axis] - margin;
        board.size[axis] = bounded ? grid->size[axis] : MAX(size[axis], 1) + 2 * margin;
    }
    board.cells = calloc(board_area(&board), 1);
    return board;
}

struct board board_new(const struct grid *grid, const struct cells *cells, int64_t margin) {
    int64_t start[2], size[2];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t least = 0, most = 0;
        for (size_t i = 0; i < cells->count; i++) {
            int64_t at = axis == AXIS_X ? cells->at[i].x : cells->at[i].y;
            least = i ? MIN(least, at) : at;
            most = i ? MAX(most, at) : at;
        }
        start[axis] = least;
        size[axis] = most - least + 1;
    }
    struct board board = board_around(grid, start, size, margin);
    for (size_t i = 0; i < cells->count; i++)
        *board_at(&board, cells->at[i].x, cells->at[i].y) = 1;
    return board;
}

static void sample(const zoe_pattern *pattern, const struct board *board, uint8_t *states) {
    zoe_int *x = zoe_int_new(board->start[AXIS_X]), *y = zoe_int_new(board->start[AXIS_Y]);
    zoe_view view = {x, y, 0, (uint32_t)board->size[AXIS_X], (uint32_t)board->size[AXIS_Y]};
    MUST(zoe_pattern_sample(pattern, &view, states, &err));
    zoe_int_free(x);
    zoe_int_free(y);
}

struct board board_of(const zoe_pattern *pattern, int64_t generations) {
    const zoe_rule *rule = zoe_pattern_rule(pattern);
    zoe_extent extent = zoe_pattern_extent(pattern);
    struct board board = board_around(&rule->grid, (int64_t[]){small(extent.x), small(extent.y)},
                                      (int64_t[]){small(extent.width), small(extent.height)},
                                      generations * rule_range(rule));
    board.odd = small(zoe_pattern_generation(pattern)) % 2;
    sample(pattern, &board, board.cells);
    return board;
}

struct board board_of_soup(const zoe_rule *rule, struct random *random, const int64_t side[2],
                           int64_t generations) {
    const struct grid *grid = &rule->grid;
    int64_t start[2], size[2], percent = random_between(random, 5, 70);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t bound = grid->size[axis];
        size[axis] = bound ? MIN(side[axis], bound) : side[axis];
        start[axis] = bound ? grid_start(grid, axis) + random_between(random, 0, bound - size[axis])
                            : random_between(random, -5000, 5000);
    }
    struct board board = board_around(grid, start, size, generations * rule_range(rule));
    /* Where other states abound, most rules have nothing left to do. */
    int64_t rarity = random_between(random, 1, 4);
    for (int64_t i = 0; i < size[AXIS_X] * size[AXIS_Y]; i++) {
        int64_t most = random_between(random, 1, rarity * rarity) == 1 ? rule->states - 1 : 1;
        if (random_between(random, 0, 99) < percent)
            *board_at(&board, start[AXIS_X] + i % size[AXIS_X], start[AXIS_Y] + i / size[AXIS_X]) =
                (uint8_t)random_between(random, 1, most);
    }
    return board;
}

struct cells board_cells(const struct board *board) {
    struct cells cells = {0};
    int64_t width = board->size[AXIS_X];
    for (int64_t i = 0; i < width * board->size[AXIS_Y]; i++)
        if (board->cells[i])
            cells_add(&cells, board->start[AXIS_X] + i % width, board->start[AXIS_Y] + i / width);
    return cells;
}

zoe_pattern *board_pattern(zoe_context *ctx, const struct board *board, const zoe_rule *rule) {
    zoe_pattern *pattern = NULL;
    MUST(zoe_pattern_from_states(ctx, rule, (zoe_cell){board->start[AXIS_X], board->start[AXIS_Y]},
                                 (uint32_t)board->size[AXIS_X], (uint32_t)board->size[AXIS_Y],
                                 board->cells, &pattern, &err));
    return pattern;
}

bool board_matches(const struct board *board, const zoe_pattern *pattern) {
    uint8_t *states = malloc(board_area(board));
    sample(pattern, board, states);
    bool same = memcmp(states, board->cells, board_area(board)) == 0;
    free(states);
    int64_t population = 0;
    for (size_t i = 0; i < board_area(board); i++)
        population += board->cells[i] != 0;
    return same && population == small(zoe_pattern_extent(pattern).population);
}
