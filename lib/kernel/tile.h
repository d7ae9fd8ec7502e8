/* A tile's visit: four tiles as a block, and its middle as a tile. */
#ifndef KERNEL_TILE_H
#define KERNEL_TILE_H

#include "kernel/planes.h"

/* `skip` is how many rows and columns of the north-west tile lie outside the block. */
static ALWAYS_INLINE void load_tiles(const struct tile_cells *const square[4], unsigned plane,
                                     unsigned skip, struct block *block) {
    unsigned lanes = TILE_LANES - skip / 8;
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            size_t south = i * TILE_LANES, north = south + skip / 8;
            vec west = load_joined(square[0][plane].words + north, lanes,
                                   square[2][plane].words + south, part);
            vec east = load_joined(square[1][plane].words + north, lanes,
                                   square[3][plane].words + south, part);
            block->rows[part][i] = west >> skip | east << (TILE_SIDE - skip);
        }
    }
}

static ALWAYS_INLINE void load_phase(const struct tile_cells *const square[4], unsigned plane,
                                     unsigned phase, struct block *block) {
    if (phase == 0)
        load_tiles(square, plane, 0, block);
    else
        load_tiles(square, plane, 2 * TILE_SIDE - 64, block);
}

/* Adds to `changed` the cells that this changes. */
static ALWAYS_INLINE void store_tile(const struct block *block, struct tile_cells *out,
                                     vec changed[PARTS]) {
    UNROLLED
    for (size_t i = 0; i < 8; i++) {
        uint64_t *words = out->words + i * TILE_LANES;
        UNROLLED
        for (unsigned part = 0; part * LANES < TILE_LANES; part++) {
            vec row = LANES_DOWN(block->rows[part][i], block->rows[(part + 1) % PARTS][i]) >>
                          TILE_MARGIN &
                      low_bits(TILE_SIDE);
            changed[part] |= row ^ load_lanes((vec){0}, words, 0, TILE_LANES, part);
            store_lanes(row, words, 0, TILE_LANES, part);
        }
    }
}

static void step_tile(const struct recipe *recipe, const struct tile_cells *const square[4],
                      unsigned phase, struct steps steps, struct tile_cells *out,
                      struct tile_outline *changes) {
    vec changed[PARTS] = {0};
    if (is_one_circuit(recipe)) {
        struct block block;
        load_phase(square, 0, phase, &block);
        run_by_counts(recipe->circuits, &block, steps.count);
        store_tile(&block, out, changed);
    } else {
        struct block planes[MAX_PLANES];
        for (unsigned plane = 0; plane < recipe->planes; plane++)
            load_phase(square, plane, phase, &planes[plane]);
        run_planes(recipe, planes, steps);
        for (unsigned plane = 0; plane < recipe->planes; plane++)
            store_tile(&planes[plane], &out[plane], changed);
    }
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++)
        store_lanes(changed[part], changes->bands, 0, TILE_LANES, part);
}

#endif
