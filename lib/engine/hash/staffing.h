/* How many threads a step of HashLife can use, and for what. Its recent work decides. */
#ifndef ENGINE_HASH_STAFFING_H
#define ENGINE_HASH_STAFFING_H

#include <stdbool.h>
#include <stddef.h>

struct solver;
struct worker;

struct work {
    size_t nodes, batches; /* that were solved */
};

struct staffing {
    unsigned workers;
    unsigned assistants; /* threads that only do chores, for a lone worker */
};

struct staffing staffing_for(const struct solver *solver, struct work work);

/* Whether the step should be broken off, and begun again with other threads. That costs little,
 * since all that it has solved is in the cache. */
bool staffing_is_outgrown(struct worker *worker);

#endif
