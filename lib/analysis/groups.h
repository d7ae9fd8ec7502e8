/* Sorts cells into groups by following them through some generations. */
#ifndef ANALYSIS_GROUPS_H
#define ANALYSIS_GROUPS_H

#include "analysis/shape.h"

/* `labels` gets a uint32_t for each cell: the index of the first cell of its group. */

/* Puts each cell in a group of its own. */
bool start_groups(struct lab *lab, size_t count, struct buffer *labels);
/* Joins groups until they never touch in that time, and each evolves alone as it does among all.
 * With `is_period`, the cells recur after that time, and so then does each group. */
bool join_interacting(struct lab *lab, struct spots cells, int64_t generations, bool is_period,
                      struct buffer *labels);

/* Cells in the same square of the plane, 8 wide at a range of 1, or in squares that touch. */
bool find_neighbourhoods(struct lab *lab, struct spots cells, struct buffer *labels);

/* Catagolue's islands: cells that touch in the same or consecutive generations. The cells must
 * recur after `period`. */
bool find_islands(struct lab *lab, struct spots cells, int64_t period, struct buffer *labels);

#endif
