/* From a table's transitions, of which the first that matches applies, to a decision graph. */
#ifndef RULE_MATCHER_H
#define RULE_MATCHER_H

#include "rule/rule.h"

struct matcher;

/* `cells` has the centre first. NULL if memory has run out. */
struct matcher *matcher_new(unsigned states, const uint8_t *cells, unsigned inputs,
                            struct rule_limits limits);
void matcher_free(struct matcher *matcher);

/* The number of a set of states. That of a single state is the state itself. */
uint32_t matcher_set(struct matcher *matcher, const uint32_t *states, size_t count);
/* A set for each input. If `permuted`, the neighbours match in any order. */
void matcher_add(struct matcher *matcher, const uint32_t *sets, bool permuted, unsigned output);

/* Where nothing matches, a cell stays as it is. Reports any earlier failure too: ZOE_E_RANGE if the
 * table is too intricate, ZOE_E_MEMORY, or the job's status. */
zoe_status matcher_finish(struct matcher *matcher, zoe_rule *rule);

#endif
