/* Models of patterns on bounded grids. */
#ifndef ANALYSIS_BOARD_H
#define ANALYSIS_BOARD_H

#include "analysis/model.h"

/* Like model_build for `cells`, which are the pattern's, counted from its corner; but on any grid.
 * Off the plane, it is false unless all the cells are objects that need no edge. */
bool model_build_on_grid(struct lab *lab, struct model *model, const zoe_pattern *pattern,
                         struct spots cells, int64_t horizon);

/* How many times over that has to follow each cell, at most. */
double copies_on_grid(const struct lab *lab, int64_t horizon);

#endif
