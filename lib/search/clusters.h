/* Takes a dish's envelope apart into clusters that are too far apart to affect each other. */
#ifndef SEARCH_CLUSTERS_H
#define SEARCH_CLUSTERS_H

#include "search/catalogue.h"
#include "search/dish.h"

#define MOST_SHREDS 8192

/* Some cells of one of the dish's words. */
struct shred {
    uint32_t at, cells;
};

struct clusters {
    uint32_t first_cells[DISH_WORDS]; /* as they were when the tracing began */
    struct unit_walk walk;
    unsigned unit; /* the start of the one in hand */
    struct shred shreds[MOST_SHREDS];
    uint64_t words[STAMP_WORDS + 1];
};

struct cluster {
    struct stamp stamp; /* of its first cells; its length is 0 if it is too large */
    int32_t corner[2];
};

/* Call before the first tracing step. */
void clusters_begin(struct clusters *clusters, struct dish *dish);
/* After the last, call this until it returns false. That leaves the envelope empty again. */
bool clusters_next(struct clusters *clusters, struct dish *dish, struct cluster *out);

#endif
