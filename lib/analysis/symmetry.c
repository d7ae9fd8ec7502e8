#include "analysis/symmetry.h"

#include <stdlib.h>

/* Where a turn takes a cell of the square of that range, in reading order; -1 if out of it. */
static int turned(struct turn turn, int cell, int range) {
    int side = 2 * range + 1, x = cell % side - range, y = cell / side - range;
    int new_x = turn.to[0][0] * x + turn.to[0][1] * y,
        new_y = turn.to[1][0] * x + turn.to[1][1] * y;
    return abs(new_x) > range || abs(new_y) > range ? -1 : (new_y + range) * side + new_x + range;
}

static bool keeps_lookup(struct turn turn, const struct lookup *lookup) {
    unsigned images[1 << SQUARE_CELLS] = {0};
    for (int cell = 0; cell < SQUARE_CELLS; cell++) {
        int target = turned(turn, cell, 1);
        for (unsigned lower = 0; lower < 1U << cell; lower++)
            images[1U << cell | lower] = images[lower] | (target < 0 ? 0 : 1U << target);
    }
    for (unsigned square = 0; square < 1 << SQUARE_CELLS; square++)
        if (lookup_get(lookup, square) != lookup_get(lookup, images[square]))
            return false;
    return true;
}

static bool keeps_weights(struct turn turn, const struct ranged *ranged) {
    int side = 2 * ranged->range + 1;
    for (int cell = 0; cell < side * side; cell++) {
        int target = turned(turn, cell, ranged->range);
        if (ranged->weights[0][cell] != (target < 0 ? 0 : ranged->weights[0][target]))
            return false;
    }
    return true;
}

/* Of the powers of a rotation and their mirror images, those that keep the rule. */
static struct turns kept_among(const zoe_rule *rule, struct turn rotation, unsigned order) {
    struct turns turns = {0};
    struct turn turn = {{{1, 0}, {0, 1}}};
    for (unsigned i = 0; i < 2 * order; i++) {
        struct turn last = turn;
        if (rule->family == FAMILY_RANGED
                ? keeps_weights(turn, &rule->ranged)
                : keeps_lookup(turn, &rule->lookups[0]) &&
                      (!rule->alternates || keeps_lookup(turn, &rule->lookups[1])))
            turns.at[turns.count++] = turn;
        struct turn next = i + 1 == order ? (struct turn){{{0, 1}, {1, 0}}} : rotation;
        for (int row = 0; row < 2; row++)
            for (int column = 0; column < 2; column++)
                turn.to[row][column] =
                    next.to[row][0] * last.to[0][column] + next.to[row][1] * last.to[1][column];
    }
    return turns;
}

struct turns symmetries_of(const zoe_rule *rule) {
    struct turns square = kept_among(rule, (struct turn){{{0, -1}, {1, 0}}}, 4);
    if (square.count == 8)
        return square;
    struct turns hexagon = kept_among(rule, (struct turn){{{1, -1}, {1, 0}}}, 6);
    return hexagon.count > square.count ? hexagon : square;
}
