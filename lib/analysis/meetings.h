/* When two objects of a model are near each other. */
#ifndef ANALYSIS_MEETINGS_H
#define ANALYSIS_MEETINGS_H

#include "analysis/model.h"

/* Both ends are inside. */
struct times {
    int64_t first, last;
};

/* Narrows `times` to its first stretch in which the hulls may be within `reach`. False if there is
 * none. Only on a torus can there be more than one. */
bool narrow_to_meeting(struct lab *lab, const struct model *model, const struct object *a,
                       const struct object *b, int64_t reach, struct times *times);

/* A time by which each meeting that will ever be has been, if only in an earlier lap of a torus.
 * -1 if that is too far off to work with. */
int64_t end_of_meetings(struct lab *lab, const struct model *model, int64_t reach);

#endif
