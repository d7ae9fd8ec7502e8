#ifndef FORMAT_RLE_CELLS_H
#define FORMAT_RLE_CELLS_H

#include "format/reading.h"

/* Paints the runs at the start of `text`, and leaves it after their end. *fenced says that this
 * was the end of a post's block of code. */
zoe_status rle_read_cells(struct reading *reading, struct span *text, bool *fenced);
/* A comment among or after the cells, where it is too late for a rule or a position. */
void rle_late_hash_line(struct reading *reading, struct span line);

#endif
