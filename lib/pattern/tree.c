/* Nodes and leaves are stored and found alike. Each function here that takes a `kind` is inlined
 * with that as a constant, which makes one version of it for each. */
#include "pattern/tree.h"

#include "base/error.h"

#include <string.h>

#define MIN_SLOTS 64
/* Tables below this many slots grow faster, since filling them again costs more than they do. */
#define SMALL_SLOTS (1 << 19)
#define MAX_ENTRIES (UINT32_C(1) << 30)

enum kind { NODES, LEAVES };

static ALWAYS_INLINE struct shelf *shelf_of(struct tree *tree, enum kind kind) {
    return kind == LEAVES ? &tree->leaves : &tree->nodes;
}

static ALWAYS_INLINE size_t entry_size(enum kind kind) {
    return kind == LEAVES ? sizeof(struct bitmap) : sizeof(struct node);
}

/* An entry starts with its key: a quad, or a whole bitmap. */
static ALWAYS_INLINE size_t key_size(enum kind kind) {
    return kind == LEAVES ? sizeof(struct bitmap) : sizeof(struct quad);
}

static ALWAYS_INLINE char *entry_at(const struct shelf *shelf, enum kind kind, uint32_t index) {
    return (char *)shelf->entries.data + index * entry_size(kind);
}

static ALWAYS_INLINE node_id id_of(enum kind kind, uint32_t index) {
    return kind == LEAVES ? index | (uint32_t)(index != 0) * LEAF_FLAG : index;
}

static ALWAYS_INLINE uint64_t word_at(const void *key, size_t offset) {
    uint64_t word = 0;
    memcpy(&word, (const char *)key + offset, sizeof word);
    return word;
}

static ALWAYS_INLINE uint64_t hash_key(enum kind kind, const void *key) {
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < key_size(kind); offset += 16) {
        uint64_t salt = offset * UINT64_C(0x2545f4914f6cdd1d);
        sum += mix(word_at(key, offset) ^ salt, word_at(key, offset + 8) ^ salt);
    }
    return sum;
}

uint64_t bitmap_hash(const struct bitmap *bitmap) { return hash_key(LEAVES, bitmap); }

static ALWAYS_INLINE bool entry_has_key(const struct shelf *shelf, enum kind kind, uint32_t index,
                                        const void *key) {
    const char *entry = entry_at(shelf, kind, index);
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t offset = 0; offset < key_size(kind); offset += 8)
        difference |= word_at(entry, offset) ^ word_at(key, offset);
    return !difference;
}

static ALWAYS_INLINE void fill_table(const struct shelf *shelf, enum kind kind) {
    const struct table table = shelf->table;
    for (uint32_t first = 1; first < shelf->count; first += MAX_BULK) {
        uint64_t hashes[MAX_BULK];
        uint32_t count = MIN(shelf->count - first, MAX_BULK);
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = hash_key(kind, entry_at(shelf, kind, first + i));
            __builtin_prefetch(table_home(&table, hashes[i]));
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t *group = table_home(&table, hashes[i]);
            while (table_group_is_full(group))
                group = table_next(&table, group);
            table_put(&table, group, hashes[i], first + i);
        }
    }
}

static size_t slot_count(const struct shelf *shelf) {
    return (size_t)shelf->table.groups * GROUP_SLOTS;
}

/* Makes the table anew from the entries, so the old and the new are never in memory together. */
static bool rebuild_table(struct tree *tree, enum kind kind, size_t slots) {
    struct shelf *shelf = shelf_of(tree, kind);
    struct table *table = &shelf->table;
    size_t old_size = table->slots.size;
    if (!buffer_resize(tree->ctx, &table->slots, slots * sizeof(uint32_t)) &&
        slots > slot_count(shelf))
        return false;
    memset(table->slots.data, 0, MIN(old_size, table->slots.size));
    table->groups = (uint32_t)(table->slots.size / sizeof(uint32_t) / GROUP_SLOTS);
    table->index_mask = (uint32_t)low_bits((unsigned)highest_bit(slot_count(shelf) - 1) + 1);
    if (kind == LEAVES)
        fill_table(shelf, LEAVES);
    else
        fill_table(shelf, NODES);
    return true;
}

static bool reserve(struct tree *tree, enum kind kind, size_t more) {
    struct shelf *shelf = shelf_of(tree, kind);
    size_t wanted = shelf->count + more;
    if (wanted <= shelf->room)
        return true;
    if (wanted > MAX_ENTRIES ||
        !buffer_reserve(tree->ctx, &shelf->entries, wanted * entry_size(kind)))
        return false;
    /* A table is kept well short of full for speed, but fills further when it cannot grow. */
    size_t slots = slot_count(shelf), usable = slots / 8 * 5;
    if (wanted > usable) {
        size_t larger = MAX(MAX(wanted * 2, slots * (slots < SMALL_SLOTS ? 4 : 2)), MIN_SLOTS);
        usable = rebuild_table(tree, kind, MIN(larger, 2 * (size_t)MAX_ENTRIES))
                     ? slot_count(shelf) / 8 * 5
                     : slots / 8 * 7;
    }
    shelf->room = (uint32_t)MIN(usable, shelf->entries.size / entry_size(kind));
    return wanted <= shelf->room;
}

bool tree_reserve(struct tree *tree, size_t nodes, size_t leaves) {
    return reserve(tree, NODES, nodes) && reserve(tree, LEAVES, leaves);
}

void tree_reindex(struct tree *tree, bool shrink) {
    for (int kind = NODES; kind <= LEAVES; kind++) {
        struct shelf *shelf = shelf_of(tree, kind);
        size_t slots = slot_count(shelf);
        if (shrink) {
            buffer_resize(tree->ctx, &shelf->entries, shelf->count * entry_size(kind));
            slots = MIN((size_t)shelf->count * 2 + MIN_SLOTS, slots);
            shelf->room = 0;
        }
        rebuild_table(tree, kind, slots);
    }
}

bool tree_init(struct tree *tree, zoe_context *ctx) {
    *tree = (struct tree){.ctx = ctx, .nodes.count = 1, .leaves.count = 1};
    return tree_reserve(tree, 1, 1);
}

void tree_freeze(struct tree *tree) {
    buffer_free(tree->ctx, &tree->nodes.table.slots);
    buffer_free(tree->ctx, &tree->leaves.table.slots);
}

void tree_free(struct tree *tree) {
    tree_freeze(tree);
    buffer_free(tree->ctx, &tree->nodes.entries);
    buffer_free(tree->ctx, &tree->leaves.entries);
}

zoe_status tree_status(struct tree *tree, zoe_error *err) {
    bool failed = tree->failed;
    tree->failed = false;
    return failed ? FAIL_MEMORY(err) : ZOE_OK;
}

/* The key is not the empty one. */
static ALWAYS_INLINE uint32_t find_or_add(struct shelf *shelf, enum kind kind, const void *key,
                                          uint64_t hash) {
    const struct table *table = &shelf->table;
    uint32_t *group = table_home(table, hash);
    for (;; group = table_next(table, group)) {
        for (int i = 0; i < GROUP_SLOTS && table_candidate(table, group, hash); i++) {
            uint32_t index = group[i] ^ table_tag(table, hash);
            if (index <= table->index_mask && entry_has_key(shelf, kind, index, key))
                return index;
        }
        if (!table_group_is_full(group))
            break;
    }
    uint32_t index = shelf->count++;
    char *entry = memcpy(entry_at(shelf, kind, index), key, key_size(kind));
    if (kind == NODES)
        ((struct node *)entry)->result = RESULT_UNKNOWN;
    table_put(table, group, hash, index);
    return index;
}

static ALWAYS_INLINE node_id intern(struct tree *tree, enum kind kind, const void *key) {
    struct shelf *shelf = shelf_of(tree, kind);
    tree->failed = tree->failed || (shelf->count >= shelf->room && !reserve(tree, kind, 1));
    if (tree->failed || entry_has_key(shelf, kind, 0, key))
        return 0;
    return id_of(kind, find_or_add(shelf, kind, key, hash_key(kind, key)));
}

node_id tree_join(struct tree *tree, struct quad quad) { return intern(tree, NODES, &quad); }

node_id tree_leaf(struct tree *tree, const struct bitmap *bitmap) {
    return intern(tree, LEAVES, bitmap);
}

/* Whether a key is empty, old or new is unpredictable, and a wrong guess throws away the fetches
 * in flight. So there are passes, none of which branches on that: fetch each key's slots, fetch
 * its candidate, and compare. Only the few keys left over are searched for one by one. */
static ALWAYS_INLINE void intern_many(struct tree *tree, enum kind kind, const char *keys,
                                      size_t count, node_id *restrict out) {
    const struct shelf shelf = *shelf_of(tree, kind);
    uint64_t hashes[MAX_BULK];
    uint32_t candidates[MAX_BULK];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_key(kind, keys + i * key_size(kind));
        __builtin_prefetch(table_home(&shelf.table, hashes[i]));
    }
    /* The empty key is in no table, and entry 0, which stands for no candidate, is its match. */
    for (size_t i = 0; i < count; i++) {
        candidates[i] =
            table_candidate(&shelf.table, table_home(&shelf.table, hashes[i]), hashes[i]);
        const char *entry = entry_at(&shelf, kind, candidates[i]);
        __builtin_prefetch(entry);
        __builtin_prefetch(entry + entry_size(kind) - 1);
    }
    for (size_t first = 0; first < count; first += 64) {
        uint64_t missing = 0;
        for (size_t i = MIN(count, first + 64); i-- > first;) {
            out[i] = id_of(kind, candidates[i]);
            missing = missing * 2 +
                      !entry_has_key(&shelf, kind, candidates[i], keys + i * key_size(kind));
        }
        for (; missing; missing &= missing - 1) {
            size_t i = first + (size_t)lowest_bit(missing);
            const char *key = keys + i * key_size(kind);
            bool is_empty = candidates[i] && entry_has_key(&shelf, kind, 0, key);
            out[i] =
                is_empty ? 0 : id_of(kind, find_or_add(shelf_of(tree, kind), kind, key, hashes[i]));
        }
    }
}

void tree_join_many(struct tree *tree, const struct quad *quads, size_t count, node_id *out) {
    intern_many(tree, NODES, (const char *)quads, count, out);
}

void tree_leaf_many(struct tree *tree, const struct bitmap *bitmaps, size_t count, node_id *out) {
    intern_many(tree, LEAVES, (const char *)bitmaps, count, out);
}
