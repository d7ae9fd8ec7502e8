/* Rules that look up a 3x3 square, as the kernels take them. */
#ifndef KERNEL_RECIPE_H
#define KERNEL_RECIPE_H

#include "rule/rule.h"

/* Which cells are alive next. The look-up decides how that is found, not the rule's spelling. */
struct circuit {
    bool by_counts; /* the number of live neighbours is enough */
    bool is_life;   /* which has a shorter circuit of its own */
    /* The next state as an XOR of products. terms[t][s] is all ones if the sum includes the
     * product of the bits of the 3x3 total that are set in t, times the cell itself if s. */
    uint64_t terms[10][2];
    /* Otherwise: by the cells south and north, then by the corners, a bit for each middle row. */
    uint8_t tables[4][16];
};

struct circuit circuit_for(const struct lookup *lookup);

struct recipe {
    struct circuit circuits[2]; /* by whether the generation is odd */
    bool alternates;
    enum family family;
    unsigned states, planes;
    uint64_t corners[4]; /* all ones for each that counts as a neighbour */
};

struct recipe recipe_for(const zoe_rule *rule);

#endif
