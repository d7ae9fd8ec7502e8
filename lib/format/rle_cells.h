#ifndef FORMAT_RLE_CELLS_H
#define FORMAT_RLE_CELLS_H

#include "format/reading.h"

/* Paints the runs at the start of `text`, and leaves it after their end. */
zoe_status rle_read_cells(struct reading *reading, struct span *text);

#endif
