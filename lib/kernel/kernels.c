/* Compiled once for each instruction set, with LANES and KERNELS defined. Only the table is
 * external, so no wide instruction can leak into code that every CPU runs. */
#include "kernel/band.h"
#include "kernel/follow.h"
#include "kernel/leaves.h"
#include "kernel/soup.h"
#include "kernel/summary.h"
#include "kernel/tile.h"
#include "kernel/window.h"

#define SUM uint8_t
#define SIGNED_SUM int8_t
#define SIZED(name) name##_8
#include "kernel/ranged.h"

#define SUM uint16_t
#define SIGNED_SUM int16_t
#define SIZED(name) name##_16
#include "kernel/ranged.h"

#define SUM uint32_t
#define SIGNED_SUM int32_t
#define SIZED(name) name##_32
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
    .follow_graph = follow_graph,
    .run_filter = {run_filter_8, run_filter_16, run_filter_32},
    .update_area = update_area,
    .summarise_area = summarise_area,
    .step_dish = step_dish,
    .count_awake_cells = count_awake_cells,
};
