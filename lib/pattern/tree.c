/* Nodes and leaves are stored and found alike. Each function here that takes a `kind` is inlined
 * with that as a constant, which makes one version of it for each. */
#include "pattern/tree.h"

#include "base/error.h"
#include "base/integer.h"

#include <string.h>

#define MIN_SLOTS 64
/* Tables below this many slots grow faster, since filling them again costs more than they do. */
#define SMALL_SLOTS (1 << 19)
#define MAX_ENTRIES (UINT32_C(1) << 30)

/* The size of a key, which starts an entry: a node's quad, or a whole leaf. */
struct kind {
    bool is_leaf;
    size_t key_size;
};

#define NODES ((struct kind){false, sizeof(struct quad)})
#define LEAVES_OF(size) ((struct kind){true, size})
#define LEAVES LEAVES_OF(tree->leaf_size)

static ALWAYS_INLINE struct shelf *shelf_of(struct tree *tree, struct kind kind) {
    return kind.is_leaf ? &tree->leaves : &tree->nodes;
}

static ALWAYS_INLINE size_t entry_size(struct kind kind) {
    return kind.is_leaf ? kind.key_size : sizeof(struct node);
}

static ALWAYS_INLINE char *entry_at(const struct shelf *shelf, struct kind kind, uint32_t index) {
    return (char *)shelf->entries.data + index * entry_size(kind);
}

static ALWAYS_INLINE node_id id_of(struct kind kind, uint32_t index) {
    return kind.is_leaf ? index | (uint32_t)(index != 0) * LEAF_FLAG : index;
}

static ALWAYS_INLINE uint64_t word_at(const void *key, size_t offset) {
    uint64_t word = 0;
    memcpy(&word, (const char *)key + offset, sizeof word);
    return word;
}

static ALWAYS_INLINE uint64_t hash_key(struct kind kind, const void *key) {
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < kind.key_size; offset += 16) {
        uint64_t salt = offset * UINT64_C(0x2545f4914f6cdd1d);
        sum += mix(word_at(key, offset) ^ salt, word_at(key, offset + 8) ^ salt);
    }
    return sum;
}

uint64_t tree_leaf_hash(const struct tree *tree, node_id leaf) {
    return hash_key(LEAVES, tree_leaf_bytes(tree, leaf));
}

static ALWAYS_INLINE bool entry_has_key(const struct shelf *shelf, struct kind kind, uint32_t index,
                                        const void *key) {
    const char *entry = entry_at(shelf, kind, index);
    uint64_t difference = 0;
#pragma GCC unroll 16
    for (size_t offset = 0; offset < kind.key_size; offset += 8)
        difference |= word_at(entry, offset) ^ word_at(key, offset);
    return !difference;
}

static ALWAYS_INLINE void fill_table(const struct shelf *shelf, struct kind kind) {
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
static bool rebuild_table(struct tree *tree, struct kind kind, size_t slots) {
    struct shelf *shelf = shelf_of(tree, kind);
    struct table *table = &shelf->table;
    size_t old_size = table->slots.size;
    if (!buffer_resize(tree->ctx, &table->slots, slots * sizeof(uint32_t)) &&
        slots > slot_count(shelf))
        return false;
    memset(table->slots.data, 0, MIN(old_size, table->slots.size));
    table->groups = (uint32_t)(table->slots.size / sizeof(uint32_t) / GROUP_SLOTS);
    table->index_mask = (uint32_t)low_bits((unsigned)highest_bit(slot_count(shelf) - 1) + 1);
    if (kind.is_leaf)
        fill_table(shelf, kind);
    else
        fill_table(shelf, NODES);
    return true;
}

static bool reserve(struct tree *tree, struct kind kind, size_t more) {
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
    for (int is_leaf = 0; is_leaf < 2; is_leaf++) {
        struct kind kind = is_leaf ? LEAVES : NODES;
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

bool tree_init(struct tree *tree, zoe_context *ctx, size_t leaf_size) {
    *tree = (struct tree){.ctx = ctx, .leaf_size = leaf_size, .nodes.count = 1, .leaves.count = 1};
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
static ALWAYS_INLINE uint32_t find_or_add(struct shelf *shelf, struct kind kind, const void *key,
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
    char *entry = memcpy(entry_at(shelf, kind, index), key, kind.key_size);
    if (!kind.is_leaf)
        ((struct node *)entry)->result = RESULT_UNKNOWN;
    table_put(table, group, hash, index);
    return index;
}

static ALWAYS_INLINE node_id intern(struct tree *tree, struct kind kind, const void *key) {
    struct shelf *shelf = shelf_of(tree, kind);
    tree->failed = tree->failed || (shelf->count >= shelf->room && !reserve(tree, kind, 1));
    if (tree->failed || entry_has_key(shelf, kind, 0, key))
        return 0;
    return id_of(kind, find_or_add(shelf, kind, key, hash_key(kind, key)));
}

node_id tree_join(struct tree *tree, struct quad quad) { return intern(tree, NODES, &quad); }

node_id tree_leaf(struct tree *tree, const void *cells) {
    return tree->leaf_size == sizeof(struct bitmap)
               ? intern(tree, LEAVES_OF(sizeof(struct bitmap)), cells)
               : intern(tree, LEAVES, cells);
}

struct bitmap tree_live_cells(const struct tree *tree, node_id leaf) {
    const struct bitmap *planes = tree_bitmap(tree, leaf);
    struct bitmap live = *planes;
    for (unsigned plane = 1; plane < tree_planes(tree); plane++)
        bitmap_add(&live, &planes[plane]);
    return live;
}

unsigned tree_leaf_population(const struct tree *tree, node_id leaf) {
    struct bitmap live = tree_live_cells(tree, leaf);
    return (unsigned)count_bits(live.words, COUNT_OF(live.words));
}

/* Whether a key is empty, old or new is unpredictable, and a wrong guess throws away the fetches
 * in flight. So there are passes, none of which branches on that: fetch each key's slots, fetch
 * its candidate, and compare. Only the few keys left over are searched for one by one. */
static ALWAYS_INLINE void intern_many(struct tree *tree, struct kind kind, const char *keys,
                                      size_t count, node_id *restrict out) {
    const struct shelf shelf = *shelf_of(tree, kind);
    uint64_t hashes[MAX_BULK];
    uint32_t candidates[MAX_BULK];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_key(kind, keys + i * kind.key_size);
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
            missing =
                missing * 2 + !entry_has_key(&shelf, kind, candidates[i], keys + i * kind.key_size);
        }
        for (; missing; missing &= missing - 1) {
            size_t i = first + (size_t)lowest_bit(missing);
            const char *key = keys + i * kind.key_size;
            bool is_empty = candidates[i] && entry_has_key(&shelf, kind, 0, key);
            out[i] =
                is_empty ? 0 : id_of(kind, find_or_add(shelf_of(tree, kind), kind, key, hashes[i]));
        }
    }
}

void tree_join_many(struct tree *tree, const struct quad *quads, size_t count, node_id *out) {
    intern_many(tree, NODES, (const char *)quads, count, out);
}

void tree_leaf_many(struct tree *tree, const void *cells, size_t count, node_id *out) {
    if (tree->leaf_size == sizeof(struct bitmap))
        intern_many(tree, LEAVES_OF(sizeof(struct bitmap)), cells, count, out);
    else if (tree->leaf_size == sizeof(struct quad))
        intern_many(tree, LEAVES_OF(sizeof(struct quad)), cells, count, out);
    else
        intern_many(tree, LEAVES, cells, count, out);
}
