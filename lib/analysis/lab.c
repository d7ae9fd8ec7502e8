#include "analysis/lab.h"

#include "base/common.h"

static unsigned fewest_parents(const struct lookup *lookup) {
    unsigned fewest = SQUARE_CELLS;
    for (unsigned word = 0; word < COUNT_OF(lookup->bits); word++) {
        for (uint64_t bits = lookup->bits[word]; bits; bits &= bits - 1) {
            unsigned square = word * 64 + (unsigned)lowest_bit(bits);
            if (!(square >> SQUARE_CENTRE & 1))
                fewest = MIN(fewest, (unsigned)__builtin_popcount(square));
        }
    }
    return fewest;
}

struct lab lab_open(zoe_context *ctx, const zoe_rule *rule, zoe_job *job, zoe_error *err) {
    struct lab lab = {ctx, rule, job, err, .range = rule_range(rule)};
    lab.is_plain = rule->family == FAMILY_TWO_STATE && !rule->alternates;
    lab.fewest_parents = lab.is_plain ? fewest_parents(&rule->lookups[0]) : 1;
    if (rule->family != FAMILY_RANGED)
        return lab;
    const struct ranged *ranged = &rule->ranged;
    size_t side = 2 * (size_t)ranged->range + 1;
    lab.is_triangular = ranged->weights[0] != ranged->weights[1];
    for (size_t i = 0; i < side * side; i++)
        lab.empty_sum += (int64_t)ranged->weights[0][i] * ranged->worth[0];
    return lab;
}

void lab_clear(struct lab *lab) {
    buffer_free(lab->ctx, &lab->tallies[0]);
    buffer_free(lab->ctx, &lab->tallies[1]);
    buffer_free(lab->ctx, &lab->cursors);
    buffer_free(lab->ctx, &lab->around);
}
