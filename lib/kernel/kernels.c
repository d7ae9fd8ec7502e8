/* Compiled once for each instruction set, with LANES and KERNELS defined. Only the table is
 * external, so no wide instruction can leak into code that every CPU runs. */
#include "kernel/band.h"
#include "kernel/block.h"
#include "kernel/summary.h"

const struct kernels KERNELS = {
    .lanes = LANES,
    .step_bitmaps = step_bitmaps,
    .step_tile = step_tile,
    .summarise_tile = summarise_tile,
    .step_band = step_band,
    .seal_row = seal_row,
};
