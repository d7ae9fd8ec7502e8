#include "pattern/tree.h"

#include "base/error.h"

#include <string.h>

#define MIN_SLOTS 64
#define MAX_ENTRIES (UINT32_C(1) << 30)
/* Hash 0 stands for empty space, which is never looked up. */
#define EMPTY_HASH 0

static ALWAYS_INLINE uint32_t hash_quad(const struct quad *quad) {
    uint64_t halves[2];
    memcpy(halves, quad, sizeof halves);
    uint32_t hash = (uint32_t)(mix(halves[0], halves[1]) >> 32) | 1;
    return halves[0] | halves[1] ? hash : EMPTY_HASH;
}

static ALWAYS_INLINE uint32_t hash_bitmap(const struct bitmap *bitmap) {
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (uint64_t i = 0; i < COUNT_OF(bitmap->words); i += 2) {
        uint64_t a = bitmap->words[i], b = bitmap->words[i + 1];
        uint64_t salt = i * UINT64_C(0x2545f4914f6cdd1d);
        sum += mix(a ^ salt, b ^ salt);
    }
    return bitmap_is_empty(bitmap) ? EMPTY_HASH : (uint32_t)(mix(sum, 0) >> 32) | 1;
}

/* Slots are in the order of their hashes, so a larger table is filled from front to back. */
static ALWAYS_INLINE struct slot *home_slot(const struct shelf *shelf, uint32_t hash) {
    return (struct slot *)shelf->slots.data + ((uint64_t)hash * shelf->slot_count >> 32);
}

static ALWAYS_INLINE struct slot *next_slot(const struct shelf *shelf, struct slot *slot) {
    struct slot *slots = shelf->slots.data;
    return ++slot == slots + shelf->slot_count ? slots : slot;
}

static ALWAYS_INLINE void place(const struct shelf *shelf, struct slot new_slot) {
    struct slot *slot = home_slot(shelf, new_slot.hash);
    while (slot->id)
        slot = next_slot(shelf, slot);
    *slot = new_slot;
}

static bool grow_slots(zoe_context *ctx, struct shelf *shelf, size_t slot_count) {
    struct shelf larger = *shelf;
    larger.slots = (struct buffer){0};
    if (slot_count > UINT32_MAX / 2 ||
        !buffer_resize(ctx, &larger.slots, slot_count * sizeof(struct slot)))
        return false;
    larger.slot_count = (uint32_t)(larger.slots.size / sizeof(struct slot));
    /* Gathering the used slots first, without a branch, halves the mispredictions. */
    struct slot *old = shelf->slots.data;
    size_t used = 0;
    for (size_t i = 0; i < shelf->slot_count; i++) {
        old[used] = old[i];
        used += old[i].id != 0;
    }
    for (size_t i = 0; i < used; i++)
        place(&larger, old[i]);
    buffer_free(ctx, &shelf->slots);
    *shelf = larger;
    return true;
}

static bool shelf_reserve(zoe_context *ctx, struct shelf *shelf, size_t more, size_t entry_size) {
    size_t wanted = shelf->count + more;
    if (wanted <= shelf->room)
        return true;
    if (wanted > MAX_ENTRIES || !buffer_reserve(ctx, &shelf->entries, wanted * entry_size))
        return false;
    /* A table is kept half empty for speed, but fills further when it cannot grow. */
    size_t usable = shelf->slot_count / 2;
    if (wanted > usable) {
        size_t slot_count = MAX(MAX(wanted, shelf->slot_count) * 2, MIN_SLOTS);
        usable = grow_slots(ctx, shelf, slot_count) ? shelf->slot_count / 2
                                                    : (size_t)shelf->slot_count / 4 * 3;
    }
    shelf->room = (uint32_t)MIN(usable, shelf->entries.size / entry_size);
    return wanted <= shelf->room;
}

bool tree_reserve(struct tree *tree, size_t nodes, size_t leaves) {
    return shelf_reserve(tree->ctx, &tree->nodes, nodes, sizeof(struct node)) &&
           shelf_reserve(tree->ctx, &tree->leaves, leaves, sizeof(struct bitmap));
}

bool tree_init(struct tree *tree, zoe_context *ctx) {
    *tree = (struct tree){.ctx = ctx, .nodes.count = 1, .leaves.count = 1};
    return tree_reserve(tree, 1, 1);
}

void tree_freeze(struct tree *tree) {
    buffer_free(tree->ctx, &tree->nodes.slots);
    buffer_free(tree->ctx, &tree->leaves.slots);
}

void tree_free(struct tree *tree) {
    if (!tree->ctx)
        return;
    tree_freeze(tree);
    buffer_free(tree->ctx, &tree->nodes.entries);
    buffer_free(tree->ctx, &tree->leaves.entries);
}

zoe_status tree_status(struct tree *tree, zoe_error *err) {
    bool failed = tree->failed;
    tree->failed = false;
    return failed ? FAIL_MEMORY(err) : ZOE_OK;
}

static ALWAYS_INLINE node_id find_or_add_node(struct tree *tree, const struct quad *quad,
                                              uint32_t hash) {
    if (hash == EMPTY_HASH)
        return 0;
    struct slot *slot = home_slot(&tree->nodes, hash);
    for (; slot->id; slot = next_slot(&tree->nodes, slot))
        if (slot->hash == hash && memcmp(&tree_node(tree, slot->id)->quad, quad, sizeof *quad) == 0)
            return slot->id;
    node_id id = tree->nodes.count++;
    *tree_node(tree, id) = (struct node){*quad, RESULT_UNKNOWN};
    *slot = (struct slot){hash, id};
    return id;
}

static ALWAYS_INLINE bool same_bitmap(const struct bitmap *a, const struct bitmap *b) {
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(a->words); i++)
        difference |= a->words[i] ^ b->words[i];
    return !difference;
}

static ALWAYS_INLINE node_id find_or_add_leaf(struct tree *tree, const struct bitmap *bitmap,
                                              uint32_t hash) {
    if (hash == EMPTY_HASH)
        return 0;
    struct slot *slot = home_slot(&tree->leaves, hash);
    for (; slot->id; slot = next_slot(&tree->leaves, slot))
        if (slot->hash == hash && same_bitmap(tree_bitmap(tree, slot->id), bitmap))
            return slot->id;
    uint32_t index = tree->leaves.count++;
    ((struct bitmap *)tree->leaves.entries.data)[index] = *bitmap;
    *slot = (struct slot){hash, index | LEAF_FLAG};
    return slot->id;
}

node_id tree_join(struct tree *tree, struct quad quad) {
    tree->failed = tree->failed || (!tree_has_room(tree, 1, 0) && !tree_reserve(tree, 1, 0));
    return tree->failed ? 0 : find_or_add_node(tree, &quad, hash_quad(&quad));
}

node_id tree_leaf(struct tree *tree, const struct bitmap *bitmap) {
    tree->failed = tree->failed || (!tree_has_room(tree, 0, 1) && !tree_reserve(tree, 0, 1));
    return tree->failed ? 0 : find_or_add_leaf(tree, bitmap, hash_bitmap(bitmap));
}

/* The entry that a look-up will most likely compare with, or entry 0. */
static ALWAYS_INLINE node_id likely_match(const struct shelf *shelf, uint32_t hash) {
    struct slot *slot = home_slot(shelf, hash);
    slot = slot->hash == hash ? slot : next_slot(shelf, slot);
    return slot->id & -(uint32_t)(slot->hash == hash);
}

/* Three passes: fetch every slot, then every likely match, and only then branch on them. */
void tree_join_many(struct tree *tree, const struct quad *quads, size_t count, node_id *out) {
    uint32_t hashes[MAX_BULK];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_quad(&quads[i]);
        __builtin_prefetch(home_slot(&tree->nodes, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const struct node *node = tree_node(tree, likely_match(&tree->nodes, hashes[i]));
        __builtin_prefetch(node);
        __builtin_prefetch(&node->result);
    }
    for (size_t i = 0; i < count; i++)
        out[i] = find_or_add_node(tree, &quads[i], hashes[i]);
}

void tree_leaf_many(struct tree *tree, const struct bitmap *bitmaps, size_t count, node_id *out) {
    uint32_t hashes[MAX_BULK];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_bitmap(&bitmaps[i]);
        __builtin_prefetch(home_slot(&tree->leaves, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const char *bitmap = (const char *)tree_bitmap(tree, likely_match(&tree->leaves, hashes[i]));
        __builtin_prefetch(bitmap);
        __builtin_prefetch(bitmap + CACHE_LINE);
    }
    for (size_t i = 0; i < count; i++)
        out[i] = find_or_add_leaf(tree, &bitmaps[i], hashes[i]);
}

static void shrink_shelf(zoe_context *ctx, struct shelf *shelf, size_t entry_size) {
    /* Either may fail, and then keeps the size that it had. */
    buffer_resize(ctx, &shelf->entries, shelf->count * entry_size);
    size_t slot_count = MIN((size_t)shelf->count * 2 + MIN_SLOTS, shelf->slot_count);
    buffer_resize(ctx, &shelf->slots, slot_count * sizeof(struct slot));
    shelf->slot_count = (uint32_t)(shelf->slots.size / sizeof(struct slot));
    shelf->room = 0;
}

static void reindex_shelf(const struct tree *tree, const struct shelf *shelf, node_id flag) {
    memset(shelf->slots.data, 0, shelf->slots.size);
    for (uint32_t first = 1; first < shelf->count; first += MAX_BULK) {
        uint32_t hashes[MAX_BULK], count = MIN(shelf->count - first, MAX_BULK);
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = flag ? hash_bitmap(tree_bitmap(tree, first + i))
                             : hash_quad(&tree_node(tree, first + i)->quad);
            __builtin_prefetch(home_slot(shelf, hashes[i]));
        }
        for (uint32_t i = 0; i < count; i++)
            place(shelf, (struct slot){hashes[i], (first + i) | flag});
    }
}

void tree_reindex(struct tree *tree, bool shrink) {
    if (shrink) {
        shrink_shelf(tree->ctx, &tree->nodes, sizeof(struct node));
        shrink_shelf(tree->ctx, &tree->leaves, sizeof(struct bitmap));
    }
    reindex_shelf(tree, &tree->nodes, 0);
    reindex_shelf(tree, &tree->leaves, LEAF_FLAG);
}
