/* Compiled once for each instruction set, with LANES and KERNELS defined. Only the table is
 * external, so no wide instruction can leak into code that every CPU runs. */
#include "kernel/band.h"
#include "kernel/leaves.h"
#include "kernel/soup.h"
#include "kernel/summary.h"
#include "kernel/tile.h"
#include "kernel/window.h"

#define SUM uint16_t
#define SIZED(name) name##_narrow
#include "kernel/ranged.h"
#define SUM uint32_t
#define SIZED(name) name##_wide
#include "kernel/ranged.h"

const struct kernels KERNELS = {
    .lanes = LANES,
    .step_bitmaps = step_bitmaps,
    .step_tile = step_tile,
    .summarise_tile = summarise_tile,
    .step_band = step_band,
    .seal_row = seal_row,
    .survey_row = survey_row,
    .step_square = step_square,
    .filter_rows = {filter_rows_narrow, filter_rows_wide},
    .update_area = update_area,
    .summarise_area = summarise_area,
    .step_dish = step_dish,
    .count_awake_cells = count_awake_cells,
};
