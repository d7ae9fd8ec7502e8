/* A tile's visit: four tiles as a block, and its middle as a tile. */
#ifndef KERNEL_TILE_H
#define KERNEL_TILE_H

#include "kernel/planes.h"
#include "kernel/summary.h"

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

/* The live cells in the middle of a block. */
static ALWAYS_INLINE uint16_t count_middle(const struct block *planes, unsigned count) {
    vec total = {0};
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        vec counts = {0}, middle = {0};
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++)
            middle[lane] = (part * LANES + lane) % 7 ? low_bits(TILE_SIDE) << TILE_MARGIN : 0;
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            vec live = planes[0].rows[part][i];
            for (unsigned plane = 1; plane < count; plane++)
                live |= planes[plane].rows[part][i];
            counts += count_by_bytes(live);
        }
        total += counts & middle;
    }
    total = add_bytes(total);
    UNROLLED
    for (unsigned span = 1; span < LANES; span *= 2)
        total += swap_lanes(total, span);
    return (uint16_t)total[0];
}

/* `counts` may be NULL. */
static void visit_planes(const struct recipe *recipe, const struct tile_cells *const square[4],
                         unsigned phase, struct steps steps, struct tile_cells *out,
                         vec changed[PARTS], struct tile_counts *counts) {
    struct block planes[MAX_PLANES];
    for (unsigned plane = 0; plane < recipe->planes; plane++)
        load_phase(square, plane, phase, &planes[plane]);
    if (!counts)
        run_planes(recipe, planes, steps);
    for (unsigned age = 0; counts && age < steps.count; age++) {
        run_planes(recipe, planes, (struct steps){1, (steps.from_odd + age) % 2});
        counts->after[age] =
            recipe->planes == 1 ? count_middle(planes, 1) : count_middle(planes, recipe->planes);
    }
    for (unsigned plane = 0; plane < recipe->planes; plane++)
        store_tile(&planes[plane], &out[plane], changed);
}

static void step_tile(const struct recipe *recipe, const struct tile_cells *const square[4],
                      unsigned phase, struct steps steps, struct tile_cells *out,
                      struct tile_outline *changes, struct tile_counts *counts) {
    vec changed[PARTS] = {0};
    if (is_one_circuit(recipe) && !counts) {
        struct block block;
        load_phase(square, 0, phase, &block);
        run_by_counts(recipe->circuits, &block, steps.count);
        store_tile(&block, out, changed);
    } else {
        visit_planes(recipe, square, phase, steps, out, changed, counts);
    }
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++)
        store_lanes(changed[part], changes->bands, 0, TILE_LANES, part);
}

#endif
