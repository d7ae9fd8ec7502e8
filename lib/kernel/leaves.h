/* HashLife's base case: four leaves as a block, and its middle as a leaf. */
#ifndef KERNEL_LEAVES_H
#define KERNEL_LEAVES_H

#include "kernel/planes.h"
#include "kernel/pyramid.h"

static ALWAYS_INLINE void load_leaves(const void *const square[4], unsigned plane,
                                      struct block *block) {
    const uint64_t low_half = UINT32_MAX;
    const struct bitmap *nw = square[0], *ne = square[1], *sw = square[2], *se = square[3];
    UNROLLED
    for (unsigned i = 0; i < PARTS * 4; i++) {
        size_t part = i / 4, pair = i % 4, word = pair * 4;
        vec west = load_joined(nw[plane].words + word, 4, sw[plane].words + word, part);
        vec east = load_joined(ne[plane].words + word, 4, se[plane].words + word, part);
        block->rows[part][2 * pair] = (west & low_half) | (east << 32);
        block->rows[part][2 * pair + 1] = (west >> 32) | (east & ~low_half);
    }
}

static ALWAYS_INLINE void store_leaf(const struct block *block, struct bitmap *out) {
    const uint64_t low_half = UINT32_MAX;
    UNROLLED
    for (unsigned i = 0; i < PARTS * 4; i++) {
        size_t part = i / 4, pair = i % 4;
        vec even = block->rows[part][2 * pair], odd = block->rows[part][2 * pair + 1];
        store_lanes((even >> 16 & low_half) | (odd << 16 & ~low_half), out->words + pair * 4, 2, 6,
                    part);
    }
}

static void step_leaves(const struct recipe *recipe, const void *const square[4],
                        struct steps steps, struct bitmap *out) {
    if (is_one_circuit(recipe)) {
        struct block block;
        load_leaves(square, 0, &block);
        run_by_counts(recipe->circuits, &block, PARTS, steps.count);
        store_leaf(&block, out);
        return;
    }
    struct block planes[MAX_PLANES];
    for (unsigned plane = 0; plane < recipe->planes; plane++)
        load_leaves(square, plane, &planes[plane]);
    run_planes(recipe, planes, steps);
    for (unsigned plane = 0; plane < recipe->planes; plane++)
        store_leaf(&planes[plane], &out[plane]);
}

static void step_bitmaps(const struct recipe *recipe, const struct leaf_square *squares,
                         size_t count, struct steps steps, struct bitmap *out) {
    size_t i = 0;
    for (; is_one_circuit(recipe) && i + PYRAMID_SQUARES <= count; i += PYRAMID_SQUARES)
        step_pyramid(recipe->circuits, squares + i, steps.count, out + i);
    for (; i < count; i++)
        step_leaves(recipe, squares[i].leaves, steps, out + i * recipe->planes);
}

#endif
