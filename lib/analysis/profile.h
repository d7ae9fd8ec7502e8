/* Going through every phase of a loop. */
#ifndef ANALYSIS_PROFILE_H
#define ANALYSIS_PROFILE_H

#include "analysis/apgcode.h"

#include <zoe/fate.h>

/* False if that is more work than the lab has left. */
bool profile_loop(struct lab *lab, const zoe_pattern *first, int64_t period, bool moves,
                  zoe_profile *out, struct spelling *spelling);

#endif
