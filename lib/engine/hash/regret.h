/* Decides when to collect although memory has not run out.
 *
 * A chaotic pattern makes new leaves without end and hardly ever meets one again. Keeping them
 * costs memory, and the time to fault it in, for nothing. So the tree is collected whenever it
 * has a few megabytes of leaves, and a sample of those dropped is remembered. If many of them
 * turn up again, the collection is regretted and the limit goes up. */
#ifndef ENGINE_HASH_REGRET_H
#define ENGINE_HASH_REGRET_H

#include "pattern/tree.h"

struct regret {
    uint32_t leaf_limit;
    uint32_t survivors;    /* leaves with a lower index were there after the last collection */
    struct buffer dropped; /* a direct-mapped table of fingerprints */
};

void regret_init(struct regret *regret, size_t leaf_size);
void regret_free(struct regret *regret, zoe_context *ctx);

static inline bool regret_advises_collection(const struct regret *regret, const struct tree *tree) {
    /* Machinery makes many more nodes than leaves, and does come back to them. */
    return tree->leaves.count >= regret->leaf_limit && tree->leaves.count >= tree->nodes.count / 6;
}

void regret_before_collection(struct regret *regret, const struct tree *tree);
void regret_after_collection(struct regret *regret, const struct tree *tree);

#endif
