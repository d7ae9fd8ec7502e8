/* Sorts cells into groups by following them through some generations. */
#ifndef ANALYSIS_GROUPS_H
#define ANALYSIS_GROUPS_H

#include "analysis/shape.h"

/* `labels` gets a uint32_t for each cell: the index of the first cell of its group. */

/* Groups that never touch in that time, and that each evolve alone just as they do together. */
bool find_independent_groups(struct lab *lab, struct spots cells, int64_t generations,
                             struct buffer *labels);

/* Catagolue's islands: cells that touch in the same or consecutive generations. The cells must
 * recur after `period`. */
bool find_islands(struct lab *lab, struct spots cells, int64_t period, struct buffer *labels);

#endif
