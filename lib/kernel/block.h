/* A 64x64 block run for several generations, for HashLife and for tiles. Each generation spoils
 * one more cell all round its edge, so callers keep only the middle. */
#ifndef KERNEL_BLOCK_H
#define KERNEL_BLOCK_H

#include "kernel/circuit.h"

struct block {
    vec rows[PARTS][8];
};

static ALWAYS_INLINE struct line line_across(vec row) { return line_of(row << 1, row, row >> 1); }

static ALWAYS_INLINE void step_block(const struct circuit *circuit, bool is_life,
                                     struct block *block) {
    struct line first[PARTS], last[PARTS];
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        first[part] = line_across(block->rows[part][0]);
        last[part] = line_across(block->rows[part][7]);
    }
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        struct sum north = last[(part + PARTS - 1) % PARTS].all;
        struct sum south = first[(part + 1) % PARTS].all;
        struct sum above = {LANES_UP(north.ones, last[part].all.ones),
                            LANES_UP(north.twos, last[part].all.twos)};
        struct line own = first[part];
        UNROLLED
        for (unsigned i = 0; i < 7; i++) {
            struct line below = i == 6 ? last[part] : line_across(block->rows[part][i + 1]);
            block->rows[part][i] = next_state(circuit, is_life, above, own, below.all);
            above = own.all;
            own = below;
        }
        struct sum below = {LANES_DOWN(first[part].all.ones, south.ones),
                            LANES_DOWN(first[part].all.twos, south.twos)};
        block->rows[part][7] = next_state(circuit, is_life, above, own, below);
    }
}

static ALWAYS_INLINE void run_block(const struct circuit *circuit, struct block *block,
                                    unsigned generations) {
    if (circuit->is_life)
        while (generations--)
            step_block(circuit, true, block);
    else
        while (generations--)
            step_block(circuit, false, block);
}

static void step_bitmaps(const struct circuit *circuit, const struct bitmap *const square[4],
                         unsigned generations, struct bitmap *out) {
    const uint64_t low_half = UINT32_MAX;
    struct block block;
    UNROLLED
    for (unsigned i = 0; i < PARTS * 4; i++) {
        size_t part = i / 4, pair = i % 4, word = pair * 4;
        vec west = load_joined(square[0]->words + word, 4, square[2]->words + word, part);
        vec east = load_joined(square[1]->words + word, 4, square[3]->words + word, part);
        block.rows[part][2 * pair] = (west & low_half) | (east << 32);
        block.rows[part][2 * pair + 1] = (west >> 32) | (east & ~low_half);
    }
    run_block(circuit, &block, generations);
    UNROLLED
    for (unsigned i = 0; i < PARTS * 4; i++) {
        size_t part = i / 4, pair = i % 4;
        vec even = block.rows[part][2 * pair], odd = block.rows[part][2 * pair + 1];
        store_lanes((even >> 16 & low_half) | (odd << 16 & ~low_half), out->words + pair * 4, 2, 6,
                    part);
    }
}

/* `skip` is how many rows and columns of the north-west tile lie outside the block. */
static ALWAYS_INLINE void load_tiles(const struct tile_cells *const square[4], unsigned skip,
                                     struct block *block) {
    unsigned lanes = TILE_LANES - skip / 8;
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            size_t south = i * TILE_LANES, north = south + skip / 8;
            vec west = load_joined(square[0]->words + north, lanes, square[2]->words + south, part);
            vec east = load_joined(square[1]->words + north, lanes, square[3]->words + south, part);
            block->rows[part][i] = west >> skip | east << (TILE_SIDE - skip);
        }
    }
}

static void step_tile(const struct circuit *circuit, const struct tile_cells *const square[4],
                      unsigned phase, unsigned generations, struct tile_cells *out,
                      struct tile_outline *changes) {
    struct block block;
    if (phase == 0)
        load_tiles(square, 0, &block);
    else
        load_tiles(square, 2 * TILE_SIDE - 64, &block);
    run_block(circuit, &block, generations);
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        vec changed = {0};
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            vec *row = &block.rows[part][i];
            *row = *row >> TILE_MARGIN & low_bits(TILE_SIDE);
            changed |= *row ^ load_lanes((vec){0}, out->words + i * TILE_LANES, 1, 7, part);
        }
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            store_lanes(block.rows[part][i], out->words + i * TILE_LANES, 1, 7, part);
        store_lanes(changed, changes->bands, 1, 7, part);
    }
}

#endif
