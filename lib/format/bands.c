#include "format/bands.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_SLOT_BITS 4

static void join_tier(struct bands *bands, struct tier *tier);

/* Where up to `most` nodes of that row go, or NULL. tier_add is due next. */
static struct spot *tier_room(struct bands *bands, struct tier *tier, int64_t row, size_t most) {
    if (tier->count && tier->row != row / 2)
        join_tier(bands, tier);
    tier->row = row / 2;
    struct tree *tree = bands->tree;
    tree->failed = tree->failed || !buffer_reserve(tree->ctx, &tier->spots,
                                                   (tier->count + most) * sizeof(struct spot));
    return tree->failed ? NULL : (struct spot *)tier->spots.data + tier->count;
}

static void tier_add(struct tier *tier, int64_t row, size_t count) {
    tier->count += count;
    tier->northern += row % 2 ? 0 : count;
}

static void join_tier(struct bands *bands, struct tier *tier) {
    const struct spot *spots = tier->spots.data;
    const struct spot *next[2] = {spots, spots + tier->northern};
    const struct spot *const end[2] = {spots + tier->northern, spots + tier->count};
    struct spot *parents = tier_room(bands, tier + 1, tier->row, tier->count);
    size_t count = 0;
    while (parents && (next[0] < end[0] || next[1] < end[1])) {
        int64_t column = MIN(next[0] < end[0] ? next[0]->column : INT64_MAX,
                             next[1] < end[1] ? next[1]->column : INT64_MAX) >>
                         1;
        struct quad quad = {0};
        for (int south = 0; south < 2; south++)
            for (; next[south] < end[south] && next[south]->column >> 1 == column; next[south]++)
                quad.child[2 * south + (int)(next[south]->column & 1)] = next[south]->id;
        parents[count++] = (struct spot){column, tree_join(bands->tree, quad)};
    }
    tier_add(tier + 1, tier->row, count);
    tier->count = tier->northern = 0;
}

/* The slot that holds the column, or the free one where it belongs. */
static uint32_t *slot_of(const struct bands *bands, int64_t column) {
    const struct spot *spots = bands->spots.data;
    uint32_t *slots = bands->slots.data;
    /* Columns that are near each other take adjacent slots, and so seldom collide. */
    size_t index = mix((uint64_t)column / 64, 0) * 64 + (uint64_t)column;
    for (;; index++) {
        uint32_t *slot = &slots[index & ((UINT64_C(1) << bands->slot_bits) - 1)];
        if (!*slot || spots[*slot - 1].column == column)
            return slot;
    }
}

static int by_column(const void *a, const void *b) {
    int64_t first = ((const struct spot *)a)->column, second = ((const struct spot *)b)->column;
    return (first > second) - (first < second);
}

static void end_band(struct bands *bands) {
    struct tree *tree = bands->tree;
    const struct spot *spots = bands->spots.data;
    struct spot *leaves =
        bands->count ? tier_room(bands, bands->tiers, bands->band, bands->count) : NULL;
    bool is_sorted = true;
    /* From the last, so that no search crosses a slot that has been cleared. */
    for (size_t i = bands->count; i--;) {
        *slot_of(bands, spots[i].column) = 0;
        is_sorted &= !i || spots[i - 1].column < spots[i].column;
    }
    for (size_t i = 0; i < bands->count && leaves; i++)
        leaves[i] = (struct spot){
            spots[i].column, tree_leaf(tree, (char *)bands->bitmaps.data + i * tree->leaf_size)};
    if (leaves && !is_sorted)
        qsort(leaves, bands->count, sizeof *leaves, by_column);
    tier_add(bands->tiers, bands->band, leaves ? bands->count : 0);
    bands->count = 0;
}

/* For one more leaf. */
static bool make_room(struct bands *bands) {
    zoe_context *ctx = bands->tree->ctx;
    size_t count = bands->count + 1;
    if (!buffer_reserve(ctx, &bands->bitmaps, count * bands->tree->leaf_size) ||
        !buffer_reserve(ctx, &bands->spots, count * sizeof(struct spot)))
        return false;
    if (4 * count >> bands->slot_bits == 0)
        return true;
    unsigned bits = MAX(bands->slot_bits + 1, LEAST_SLOT_BITS);
    if (!buffer_resize(ctx, &bands->slots, sizeof(uint32_t) << bits))
        return false;
    bands->slot_bits = bits;
    memset(bands->slots.data, 0, bands->slots.size);
    for (uint32_t i = 0; i < bands->count; i++)
        *slot_of(bands, ((struct spot *)bands->spots.data)[i].column) = i + 1;
    return true;
}

struct bitmap *bands_find(struct bands *bands, int64_t column, int64_t y) {
    struct tree *tree = bands->tree;
    if (y >> LEAF_LEVEL != bands->band) {
        end_band(bands);
        bands->band = y >> LEAF_LEVEL;
    }
    size_t number = bands->count ? *slot_of(bands, column) : 0;
    if (number)
        return (struct bitmap *)((char *)bands->bitmaps.data + (number - 1) * tree->leaf_size);
    tree->failed = tree->failed || !make_room(bands);
    if (tree->failed)
        return NULL;
    number = bands->count++;
    *slot_of(bands, column) = (uint32_t)bands->count;
    ((struct spot *)bands->spots.data)[number].column = column;
    return memset((char *)bands->bitmaps.data + number * tree->leaf_size, 0, tree->leaf_size);
}

void bands_close(struct bands *bands, struct patch *out) {
    end_band(bands);
    struct tier *tiers = bands->tiers;
    for (unsigned i = 0; tiers[i].count && !bands->tree->failed; i++) {
        const struct spot *first = tiers[i].spots.data;
        /* It is the root if it is in the corner, and no row has come before. */
        if (i && tiers[i].count == 1 && tiers[i].northern && !tiers[i].row && !first->column) {
            out->root = first->id;
            out->level = LEAF_LEVEL + i;
            break;
        }
        join_tier(bands, &tiers[i]);
    }
    zoe_context *ctx = bands->tree->ctx;
    for (size_t i = 0; i < COUNT_OF(bands->tiers); i++)
        buffer_free(ctx, &tiers[i].spots);
    buffer_free(ctx, &bands->bitmaps);
    buffer_free(ctx, &bands->spots);
    buffer_free(ctx, &bands->slots);
}
