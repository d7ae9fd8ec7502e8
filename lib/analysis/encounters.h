/* Whether a model's objects leave each other alone. */
#ifndef ANALYSIS_ENCOUNTERS_H
#define ANALYSIS_ENCOUNTERS_H

#include "analysis/model.h"

/* Whether objects of the same velocity are shown never to disturb each other. */
bool neighbours_keep_peace(struct lab *lab, const struct model *model);

/* A clash is a time at which the model's cells do not evolve into its next ones, because objects
 * of different velocities meet. Both answers mean nothing unless the lab is still in order. */

/* The first from time 0, or NEVER. It is sooner if a ship nears an edge, and 0 on a torus too vast
 * to search. */
int64_t next_clash(struct lab *lab, const struct model *model);
/* The last before time 0, but no earlier than `earliest`. */
int64_t last_clash(struct lab *lab, const struct model *model, int64_t earliest);

#endif
