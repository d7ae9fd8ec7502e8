/* Union, intersection and difference of patches. */
#include "pattern/walk.h"

#include <string.h>

enum operation { MERGE, KEEP, ERASE };

static node_id combine_leaves(struct tree *tree, enum operation operation, node_id a, node_id b) {
    struct bitmap out[MAX_PLANES];
    memcpy(out, tree_bitmap(tree, a), tree->leaf_size);
    if (operation == MERGE) {
        for (unsigned plane = 0; plane < tree_planes(tree); plane++)
            bitmap_add(&out[plane], tree_bitmap(tree, b) + plane);
        return tree_leaf(tree, out);
    }
    struct bitmap mask = tree_live_cells(tree, b);
    for (unsigned plane = 0; plane < tree_planes(tree); plane++)
        for (size_t i = 0; i < COUNT_OF(mask.words); i++)
            out[plane].words[i] &= operation == KEEP ? mask.words[i] : ~mask.words[i];
    return tree_leaf(tree, out);
}

static node_id combine(struct walk *walk, enum operation operation, node_id a, node_id b) {
    if (!a || !b || a == b)
        return operation == MERGE ? a | b : operation == KEEP ? a & b : a & ~b;
    node_id answer = 0;
    if (walk_recall(walk, a, b, &answer))
        return answer;
    if (a & LEAF_FLAG)
        return walk_remember(walk, a, b, combine_leaves(walk->tree, operation, a, b));
    struct quad quad = tree_quad(walk->tree, a);
    for (int i = 0; i < 4; i++)
        quad.child[i] = combine(walk, operation, quad.child[i], tree_quad(walk->tree, b).child[i]);
    return walk_remember(walk, a, b, tree_join(walk->tree, quad));
}

/* It is `other` that is shifted into line, so the cost goes by its nodes. */
static void apply(struct tree *tree, struct patch *patch, enum operation operation,
                  const struct patch *other) {
    node_id aligned =
        patch_window(tree, other, patch->corner[AXIS_X], patch->corner[AXIS_Y], patch->level);
    struct walk walk;
    walk_init(&walk, tree);
    patch->root = combine(&walk, operation, patch->root, aligned);
    walk_clear(&walk);
}

static bool encloses(const struct patch *outer, const struct patch *inner) {
    bool inside = true;
    mpz_t gap;
    mpz_init(gap);
    for (int axis = AXIS_X; axis <= AXIS_Y && inside; axis++) {
        mpz_sub(gap, inner->corner[axis], outer->corner[axis]);
        inside = mpz_sgn(gap) >= 0;
        integer_add_scaled(gap, 1, inner->level);
        integer_add_scaled(gap, -1, outer->level);
        inside = inside && mpz_sgn(gap) <= 0;
    }
    mpz_clear(gap);
    return inside;
}

void patch_merge(struct tree *tree, struct patch *patch, const struct patch *other) {
    if (!other->root)
        return;
    if (!patch->root) {
        patch_set(patch, other);
        return;
    }
    while (!encloses(patch, other))
        patch_pad(tree, patch);
    apply(tree, patch, MERGE, other);
    patch_tighten(tree, patch);
}

void patch_keep(struct tree *tree, struct patch *patch, const struct patch *mask) {
    apply(tree, patch, KEEP, mask);
}

void patch_erase(struct tree *tree, struct patch *patch, const struct patch *mask) {
    apply(tree, patch, ERASE, mask);
}
