/* Trees for rules that are decision graphs. Their base case costs far more for each cell than a
 * bitwise kernel's, so it pays to remember smaller squares: a leaf is 4x4 states. */
#ifndef ENGINE_HASH_FINE_H
#define ENGINE_HASH_FINE_H

#include "engine/engine.h"

#define FINE_SIDE (1 << FINE_LEVEL)

struct fine_leaf {
    uint8_t states[FINE_SIDE][FINE_SIDE];
};

static inline bool tree_is_fine(const struct tree *tree) {
    return tree->leaf_size == sizeof(struct fine_leaf);
}

/* Like patch_import, where either tree may be fine. */
void patch_convert(struct tree *tree, struct patch *patch, const struct tree *from_tree,
                   const struct patch *from);

/* The middle of four leaves, after up to FINE_SIDE / 2 generations. */
void fine_step(const struct engine_setup *setup, const void *const square[4], unsigned generations,
               struct fine_leaf *out);

#endif
