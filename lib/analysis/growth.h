/* Proving that a gun, puffer or rake goes on for ever. */
#ifndef ANALYSIS_GROWTH_H
#define ANALYSIS_GROWTH_H

#include "analysis/model.h"

struct growth {
    const char *source; /* "gun", "puffer" or "rake" */
    int64_t period, shift[2];
    bool is_shortest; /* or else the period may be a multiple of the true one */
};

/* `model` is of `now`, counted from the corner of `origin`. `hint` divides the period sought. */
bool prove_growth(struct lab *lab, const zoe_pattern *now, const struct extent *origin,
                  const struct model *model, int64_t hint, int64_t longest_period,
                  struct growth *out);

#endif
