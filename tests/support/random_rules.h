/* Seeded rules of every family, and grids of every shape. */
#ifndef TESTS_RANDOM_RULES_H
#define TESTS_RANDOM_RULES_H

#include "support.h"

#include "rule/rule.h"

enum rule_kind {
    KIND_LIFE_LIKE, /* Life one time in three, since it has a circuit of its own */
    KIND_ISOTROPIC,
    KIND_HEXAGONAL,
    KIND_VON_NEUMANN,
    KIND_MAP,
    KIND_WOLFRAM,
    KIND_B0,
    KIND_GENERATIONS,
    KIND_HISTORY,
    KIND_SUPER,
    KIND_INVESTIGATOR,
    KIND_LARGER_THAN_LIFE,
    KIND_HROT,
    KIND_TABLE,
    KIND_JVN,
    KIND_COUNT,
};

/* The kinds with a range get the nearest grid that they take, so go by the rule's own. */
zoe_rule *random_rule_of(struct random *random, enum rule_kind kind, const struct grid *grid);
static inline zoe_rule *random_rule(struct random *random, const struct grid *grid) {
    return random_rule_of(random, KIND_LIFE_LIKE, grid);
}

/* Bounded at least one way. */
struct grid random_grid(struct random *random, int64_t longest_side);

#endif
