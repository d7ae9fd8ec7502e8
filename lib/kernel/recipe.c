#include "kernel/recipe.h"

#include "base/common.h"

/* North-west, north-east, south-west and south-east, as cells of the square. */
static const unsigned corner_cells[4] = {0, 2, 6, 8};

static void find_terms(struct circuit *circuit, struct transitions transitions) {
    /* By the total of all nine cells, so a live cell's counts are one higher. */
    unsigned if_dead = transitions.birth, if_alive = (unsigned)transitions.survival << 1;
    for (unsigned term = 0; term < COUNT_OF(circuit->terms); term++) {
        /* A term's coefficient is the XOR of the outcomes for each subset of its bits. */
        for (unsigned total = 0; total <= term; total++) {
            if ((total & term) == total) {
                circuit->terms[term][0] ^= -(uint64_t)(if_dead >> total & 1);
                circuit->terms[term][1] ^= -(uint64_t)((if_dead ^ if_alive) >> total & 1);
            }
        }
    }
}

static void fill_tables(struct circuit *circuit, const struct lookup *lookup) {
    for (unsigned square = 0; square < 1 << SQUARE_CELLS; square++) {
        unsigned north = square & 7, middle = square >> 3 & 7, south = square >> 6;
        circuit->tables[(south & 2) | (north >> 1 & 1)][(north & 5) | (south & 5) << 1] |=
            (uint8_t)(lookup_get(lookup, square) << middle);
    }
}

struct circuit circuit_for(const struct lookup *lookup) {
    struct transitions transitions;
    struct circuit circuit = {.by_counts = lookup_transitions(lookup, &transitions)};
    circuit.is_life = circuit.by_counts && transitions_are_life(transitions);
    if (circuit.by_counts)
        find_terms(&circuit, transitions);
    else
        fill_tables(&circuit, lookup);
    return circuit;
}

struct recipe recipe_for(const zoe_rule *rule) {
    struct recipe recipe = {.alternates = rule->alternates,
                            .family = rule->family,
                            .states = rule->states,
                            .planes = rule_planes(rule)};
    if (!rule_has_lookups(rule))
        return recipe;
    recipe.circuits[0] = circuit_for(&rule->lookups[0]);
    recipe.circuits[1] = rule->alternates ? circuit_for(&rule->lookups[1]) : recipe.circuits[0];
    for (size_t i = 0; i < COUNT_OF(corner_cells); i++)
        recipe.corners[i] = -(uint64_t)(rule->neighbours >> corner_cells[i] & 1);
    return recipe;
}
