#include "pattern/shelf.h"

/* Enough that threads seldom meet over an allotment, and little enough to stay in cache. */
#define ALLOTTED_BYTES ((size_t)32 << 10)

static bool allot(struct tree *tree, struct kind kind, struct allotment *blanks, size_t wanted) {
    struct shelf *shelf = shelf_of(tree, kind);
    if (allotment_size(blanks) >= wanted)
        return true;
    if (shelf->count + wanted > shelf->room)
        return false;
    size_t count =
        MAX(wanted, MIN(ALLOTTED_BYTES / entry_size(kind), (shelf->room - shelf->count) / 2));
    size_t page = (shelf->count + count) * entry_size(kind) / HUGE_PAGE;
    if (tree->crew && (page + 2) * HUGE_PAGE <= shelf->entries.size &&
        page >= shelf->pages_foreseen) {
        crew_foresee(tree->crew, (char *)shelf->entries.data + (page + 1) * HUGE_PAGE);
        shelf->pages_foreseen = page + 1;
    }
    memset(entry_at(shelf, kind, shelf->count), 0, count * entry_size(kind));
    struct index_range *range = &blanks->later;
    if (range->next == range->end || range->end != shelf->count)
        range->next = shelf->count;
    range->end = shelf->count += (uint32_t)count;
    return true;
}

bool writer_take_room(struct writer *writer, size_t nodes, size_t leaves) {
    struct tree *tree = writer->tree;
    return allot(tree, NODES, &writer->nodes, nodes) &&
           allot(tree, LEAVES, &writer->leaves, leaves);
}

/* Whether a key is empty, old or new is unpredictable, and a wrong guess throws away the fetches
 * in flight. So there are passes, none of which branches on that: fetch each key's slots, fetch
 * its candidate, and compare. Only the few keys left over are searched for one by one. */
static ALWAYS_INLINE void intern_many(struct writer *writer, struct kind kind, const char *keys,
                                      size_t count, node_id *restrict out) {
    const struct shelf *own = shelf_of(writer->tree, kind);
    const struct shelf shelf = {own->entries, own->table};
    struct allotment *blanks = kind.is_leaf ? &writer->leaves : &writer->nodes;
    bool is_shared = writer->is_shared;
    uint32_t *homes[MAX_BULK], tags[MAX_BULK];
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = hash_key(kind, keys + i * kind.key_size);
        tags[i] = table_tag(&shelf.table, hash);
        __builtin_prefetch(homes[i] = table_home(&shelf.table, hash));
    }
    /* The empty key is in no table, and entry 0, which stands for no candidate, is its match. */
    for (size_t i = 0; i < count; i++) {
        uint32_t candidate = slots_candidate(&shelf.table, table_read(homes[i]), tags[i]);
        const char *entry = entry_at(&shelf, kind, candidate);
        __builtin_prefetch(entry);
        __builtin_prefetch(entry + entry_size(kind) - 1);
        out[i] = id_of(kind, candidate);
    }
    uint64_t differ[howmany(MAX_BULK, 64)];
    for (size_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = MIN(count, first + 64); i-- > first;)
            bits = bits * 2 +
                   !entry_has_key(&shelf, kind, index_of(kind, out[i]), keys + i * kind.key_size);
        /* Another core's copy of the slots must go before they are written. */
        for (differ[first / 64] = bits; is_shared && bits; bits &= bits - 1)
            __builtin_prefetch(homes[first + (size_t)lowest_bit(bits)], 1);
    }
    for (size_t first = 0; first < count; first += 64) {
        for (uint64_t bits = differ[first / 64]; bits; bits &= bits - 1) {
            size_t i = first + (size_t)lowest_bit(bits);
            const char *key = keys + i * kind.key_size;
            bool is_empty = out[i] && entry_has_key(&shelf, kind, 0, key);
            if (blanks->now.next == blanks->now.end)
                *blanks = (struct allotment){blanks->later};
            out[i] = is_empty ? 0
                              : id_of(kind, find_or_add(&shelf, kind, key, homes[i], tags[i],
                                                        &blanks->now, is_shared));
        }
    }
}

void writer_join(struct writer *writer, const struct quad *quads, size_t count, node_id *out) {
    intern_many(writer, NODES, (const char *)quads, count, out);
}

void writer_leaves(struct writer *writer, const void *cells, size_t count, node_id *out) {
    const struct tree *tree = writer->tree;
    if (tree->leaf_size == sizeof(struct bitmap))
        intern_many(writer, LEAVES_OF(sizeof(struct bitmap)), cells, count, out);
    else if (tree->leaf_size == FINE_BYTES)
        intern_many(writer, LEAVES_OF(FINE_BYTES), cells, count, out);
    else
        intern_many(writer, LEAVES, cells, count, out);
}
