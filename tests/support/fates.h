/* What the tests of fates share. */
#ifndef TESTS_FATES_H
#define TESTS_FATES_H

#include "support.h"

/* A built-in pattern's name, an apgcode or RLE. */
zoe_pattern *load_named(zoe_context *ctx, const char *text, const char *rule);
/* Frees `pattern`. */
zoe_fate *fate_of(zoe_pattern *pattern, int64_t max_generations);

/* `expected` is like "settles at 1103 pop 116 p4". */
void assert_verdict(const zoe_fate *fate, const char *pattern, const char *expected);

#define NO_CENSUS "no census"

struct fate_row {
    const char *pattern, *rule, *verdict;
    const char *census; /* like "2 block, 1 glider"; not checked if NULL */
};

void check_fates(zoe_context *ctx, const struct fate_row *rows, size_t count);

/* Finds the fate, and fails unless plain runs of the pattern agree with it. Frees `start`. */
zoe_fate_kind fate_borne_out(zoe_pattern *start, int64_t max_generations);

#endif
