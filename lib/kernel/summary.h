/* Counting a tile's cells, which a run that reports every generation does as often as it steps. */
#ifndef KERNEL_SUMMARY_H
#define KERNEL_SUMMARY_H

#include "kernel/bitmap.h"
#include "kernel/vector.h"

static struct tile_summary summarise_tile(const struct tile_cells *cells) {
    /* The counts of each 4 bits, then of each 8, have room to add up over all of a lane's rows. */
    const uint64_t ones = UINT64_MAX / 3, pairs = UINT64_MAX / 5, nibbles = UINT64_MAX / 17;
    uint64_t columns = 0, rows = 0, population = 0;
    UNROLLED
    for (unsigned part = 0; part * LANES < TILE_LANES; part++) {
        vec any = {0}, used_rows = {0}, counts = {0};
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            vec row = load_lanes((vec){0}, cells->words + i * TILE_LANES, 0, TILE_LANES, part);
            any |= row;
            used_rows |= (row + low_bits(TILE_SIDE)) >> TILE_SIDE << i;
            row -= row >> 1 & ones;
            row = (row & pairs) + (row >> 2 & pairs);
            counts += (row + (row >> 4)) & nibbles;
        }
        counts = (counts & (UINT64_MAX / 257)) + (counts >> 8 & (UINT64_MAX / 257));
        UNROLLED
        for (unsigned lane = 0; lane < MIN(LANES, TILE_LANES - part * LANES); lane++) {
            columns |= any[lane];
            rows |= used_rows[lane] << 8 * (part * LANES + lane);
            population += counts[lane];
        }
    }
    const uint64_t top = UINT64_C(1) << 63;
    return (struct tile_summary){
        (uint16_t)(population + (population >> 16) + (population >> 32)),
        {(uint8_t)lowest_bit(columns | top), (uint8_t)lowest_bit(rows | top)},
        {(uint8_t)highest_bit(columns | 1), (uint8_t)highest_bit(rows | 1)}};
}

#endif
