/* The true period of a source of growth. */
#ifndef ANALYSIS_SOURCE_H
#define ANALYSIS_SOURCE_H

#include "analysis/growth.h"

/* A proof's period also covers those of the objects that are only near the source. This takes them
 * out of `growth`, and says there whether it could. In each period so far, the cells within `core`
 * recur and `made` objects appear.
 */
void shorten_growth(struct lab *lab, const zoe_pattern *now, const struct extent *origin,
                    struct box core, size_t made, struct growth *growth);

#endif
