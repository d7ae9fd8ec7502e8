/* The rotations and reflections that a rule does not notice. */
#ifndef ANALYSIS_SYMMETRY_H
#define ANALYSIS_SYMMETRY_H

#include "rule/rule.h"

/* Takes (x, y) to (to[0][0] x + to[0][1] y, to[1][0] x + to[1][1] y). */
struct turn {
    int to[2][2];
};

/* A square has 8, and a hexagon 12. */
struct turns {
    struct turn at[12];
    unsigned count;
};

/* For a two-state, Generations or ranged rule. The identity is always among them. */
struct turns symmetries_of(const zoe_rule *rule);

#endif
