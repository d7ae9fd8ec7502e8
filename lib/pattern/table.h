/* The look-up table from the hash of a tree's entry to its index.
 *
 * A slot is one 32-bit word: an index in its low bits, and as much of the hash as fits above. A
 * search reads an aligned group of four at once, without a branch, and goes on to the next group
 * only if that one is full. */
#ifndef PATTERN_TABLE_H
#define PATTERN_TABLE_H

#include "base/common.h"
#include "base/memory.h"

#define GROUP_SLOTS 4

struct table {
    struct buffer slots;
    uint32_t groups;
    uint32_t index_mask;
};

static ALWAYS_INLINE uint32_t *table_home(const struct table *table, uint64_t hash) {
    return (uint32_t *)table->slots.data + ((hash >> 32) * table->groups >> 32) * GROUP_SLOTS;
}

static ALWAYS_INLINE uint32_t *table_next(const struct table *table, uint32_t *group) {
    uint32_t *first = table->slots.data;
    group += GROUP_SLOTS;
    return group == first + (size_t)table->groups * GROUP_SLOTS ? first : group;
}

/* Never 0, so that it matches no free slot. */
static ALWAYS_INLINE uint32_t table_tag(const struct table *table, uint64_t hash) {
    return ((uint32_t)hash | UINT32_C(1) << 31) & ~table->index_mask;
}

/* An index in the group whose tag matches, or 0. Taking the tag off leaves it the least. */
static ALWAYS_INLINE uint32_t table_candidate(const struct table *table, const uint32_t *group,
                                              uint64_t hash) {
    uint32_t tag = table_tag(table, hash);
    uint32_t a = group[0] ^ tag, b = group[1] ^ tag, c = group[2] ^ tag, d = group[3] ^ tag;
    uint32_t first = MIN(a, b), second = MIN(c, d), least = MIN(first, second);
    return least & -(uint32_t)(least <= table->index_mask);
}

static ALWAYS_INLINE bool table_group_is_full(const uint32_t *group) {
    return group[GROUP_SLOTS - 1] != 0;
}

/* The group must not be full. */
static ALWAYS_INLINE void table_put(const struct table *table, uint32_t *group, uint64_t hash,
                                    uint32_t index) {
    group[(group[0] != 0) + (group[1] != 0) + (group[2] != 0)] = table_tag(table, hash) | index;
}

#endif
