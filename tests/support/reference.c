#include "reference.h"

struct board board_new(const struct grid *grid, const struct cells *cells, int64_t margin) {
    struct board board = {0};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t least = 0, most = 0;
        for (size_t i = 0; i < cells->count; i++) {
            int64_t at = axis == AXIS_X ? cells->at[i].x : cells->at[i].y;
            least = i ? MIN(least, at) : at;
            most = i ? MAX(most, at) : at;
        }
        bool bounded = grid->size[axis];
        board.start[axis] = bounded ? -(grid->size[axis] / 2) : least - margin;
        board.size[axis] = bounded ? grid->size[axis] : most - least + 1 + 2 * margin;
        board.wraps[axis] = bounded && grid_wraps(grid);
    }
    board.cells = calloc((size_t)(board.size[AXIS_X] * board.size[AXIS_Y]), 1);
    for (size_t i = 0; i < cells->count; i++)
        *board_at(&board, cells->at[i].x, cells->at[i].y) = 1;
    return board;
}

/* Each live cell adds one to each of its neighbours. */
static void count_neighbours(const struct board *board, uint8_t *counts) {
    int64_t width = board->size[AXIS_X], height = board->size[AXIS_Y];
    for (int64_t i = 0; i < width * height; i++) {
        for (int side = 0; side < 9 && board->cells[i]; side++) {
            int64_t x = i % width + side % 3 - 1, y = i / width + side / 3 - 1;
            x = board->wraps[AXIS_X] ? (x + width) % width : x;
            y = board->wraps[AXIS_Y] ? (y + height) % height : y;
            if (side != 4 && x >= 0 && x < width && y >= 0 && y < height)
                counts[y * width + x]++;
        }
    }
}

void board_advance(struct board *board, const zoe_rule *rule, int64_t generations) {
    struct transitions transitions;
    rule_transitions(rule, &transitions);
    size_t area = (size_t)(board->size[AXIS_X] * board->size[AXIS_Y]);
    uint8_t *counts = malloc(area);
    while (generations--) {
        count_neighbours(board, memset(counts, 0, area));
        for (size_t i = 0; i < area; i++)
            board->cells[i] =
                (board->cells[i] ? transitions.survival : transitions.birth) >> counts[i] & 1;
    }
    free(counts);
}

struct cells board_cells(const struct board *board) {
    struct cells cells = {0};
    int64_t width = board->size[AXIS_X];
    for (int64_t i = 0; i < width * board->size[AXIS_Y]; i++)
        if (board->cells[i])
            cells_add(&cells, board->start[AXIS_X] + i % width, board->start[AXIS_Y] + i / width);
    return cells;
}

static struct transitions random_transitions(struct random *random) {
    if (random_between(random, 0, 2) == 0)
        return (struct transitions){1 << 3, 1 << 2 | 1 << 3};
    /* Most rules with B1 or B2 just fill the plane, so those get less than their share. */
    uint64_t births = random_between(random, 0, 3) ? 0x1f8 : 0x1fe;
    uint16_t birth = (uint16_t)(random_next(random) & births);
    return (struct transitions){birth, (uint16_t)(random_next(random) & 0x1ff)};
}

zoe_rule *random_rule(struct random *random, const struct grid *grid) {
    struct transitions transitions = random_transitions(random);
    char birth[10], survival[10], suffix[64], text[128];
    counts_format(transitions.birth, birth);
    counts_format(transitions.survival, survival);
    grid_format(grid, suffix, sizeof suffix);
    snprintf(text, sizeof text, "B%s/S%s%s", birth, survival, suffix);
    return rule_of(text);
}
