#include "engine/hash/regret.h"

#define FIRST_LEAF_BYTES 15000000
#define SAMPLE_ONE_IN 256
#define FINGERPRINTS 16384

void regret_init(struct regret *regret, size_t leaf_size) {
    *regret = (struct regret){.leaf_limit = (uint32_t)(FIRST_LEAF_BYTES / leaf_size)};
}

void regret_free(struct regret *regret, zoe_context *ctx) { buffer_free(ctx, &regret->dropped); }

static void raise_limit(struct regret *regret, uint64_t limit) {
    regret->leaf_limit = (uint32_t)MIN(MAX(limit, regret->leaf_limit), UINT32_MAX);
}

void regret_before_collection(struct regret *regret, const struct tree *tree) {
    if (!regret_advises_collection(regret, tree) ||
        !buffer_resize(tree->ctx, &regret->dropped, FINGERPRINTS * sizeof(uint32_t)))
        return;
    /* The table is in the order of the hashes, so its first slots are the same sample each time. */
    const struct table *table = &tree->leaves.table;
    uint32_t *dropped = regret->dropped.data;
    size_t made = 0, made_again = 0;
    for (size_t i = 0; i < (size_t)table->groups * GROUP_SLOTS / SAMPLE_ONE_IN; i++) {
        uint32_t index = ((const uint32_t *)table->slots.data)[i] & table->index_mask;
        if (!index || index < regret->survivors)
            continue;
        uint32_t hash = (uint32_t)tree_leaf_hash(tree, index);
        made++;
        made_again += dropped[hash % FINGERPRINTS] == hash;
        dropped[hash % FINGERPRINTS] = hash;
    }
    if (made_again > made / 4)
        raise_limit(regret, (uint64_t)regret->leaf_limit * 4);
}

void regret_after_collection(struct regret *regret, const struct tree *tree) {
    regret->survivors = tree->leaves.count;
    raise_limit(regret, (uint64_t)regret->survivors * 3);
}
