/* Showing that things which spread out for ever keep apart. */
#ifndef ANALYSIS_WEDGE_H
#define ANALYSIS_WEDGE_H

#include "analysis/model.h"

/* Something that is never outside its first place moved by a mix of its two velocities. */
struct wedge {
    const struct model *model;
    const struct object *object; /* or NULL for a plain box */
    struct box hull;
    int64_t moves[2][2]; /* in a time that is the same for all wedges */
};

/* Whether some straight line is shown to keep them more than `reach` apart. */
bool never_meet(const struct wedge *a, const struct wedge *b, int64_t reach);

#endif
