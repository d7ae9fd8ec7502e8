#include "engine/hash/fine.h"

#include "kernel/graph.h"
#include "pattern/walk.h"

#include <string.h>

/* The states of a node at LEAF_LEVEL. */
struct square {
    uint8_t states[BITMAP_SIDE][BITMAP_SIDE];
};

static node_id build_fine(struct tree *tree, const struct square *square, unsigned level, size_t x,
                          size_t y) {
    if (level == FINE_LEVEL) {
        struct fine_leaf leaf;
        for (size_t row = 0; row < FINE_SIDE; row++)
            memcpy(leaf.states[row], &square->states[y + row][x], FINE_SIDE);
        return tree_leaf(tree, &leaf);
    }
    struct quad quad;
    for (size_t i = 0, half = (size_t)1 << (level - 1); i < 4; i++)
        quad.child[i] = build_fine(tree, square, level - 1, x + i % 2 * half, y + i / 2 * half);
    return tree_join(tree, quad);
}

static void spell_out(const struct tree *tree, node_id id, unsigned level, size_t x, size_t y,
                      struct square *square) {
    if (id & LEAF_FLAG) {
        const struct fine_leaf *leaf = tree_leaf_bytes(tree, id);
        for (size_t row = 0; row < FINE_SIDE; row++)
            memcpy(&square->states[y + row][x], leaf->states[row], FINE_SIDE);
        return;
    }
    for (size_t i = 0, half = (size_t)1 << (level - 1); id && i < 4; i++)
        spell_out(tree, tree_quad(tree, id).child[i], level - 1, x + i % 2 * half, y + i / 2 * half,
                  square);
}

static node_id convert_square(struct tree *tree, const struct tree *from, node_id id) {
    struct square square = {0};
    if (tree_is_fine(tree)) {
        for (unsigned y = 0; y < BITMAP_SIDE; y++)
            bitmap_states(tree_bitmap(from, id), tree_planes(from), y, square.states[y]);
        return build_fine(tree, &square, LEAF_LEVEL, 0, 0);
    }
    spell_out(from, id, LEAF_LEVEL, 0, 0, &square);
    struct bitmap planes[MAX_PLANES] = {0};
    for (unsigned plane = 0; plane < tree_planes(tree); plane++)
        for (unsigned y = 0; y < BITMAP_SIDE; y++)
            bitmap_add_row(&planes[plane], y,
                           (uint32_t)plane_of_states(square.states[y], BITMAP_SIDE, plane));
    return tree_leaf(tree, planes);
}

struct conversion {
    struct walk walk; /* first, for walk_join */
    const struct tree *from;
};

static bool convert(void *user, struct fold_task task, struct fold_parts *parts, node_id *answer) {
    struct conversion *conversion = user;
    struct walk *walk = &conversion->walk;
    if (!task.id || walk_recall(walk, task.id, 0, answer))
        return true;
    if (task.level > LEAF_LEVEL)
        return fold_children(parts, conversion->from, task.id);
    node_id copy = convert_square(walk->tree, conversion->from, task.id);
    return fold_answer(answer, walk_remember(walk, task.id, 0, copy));
}

void patch_convert(struct tree *tree, struct patch *patch, const struct tree *from_tree,
                   const struct patch *from) {
    if (tree_is_fine(tree) == tree_is_fine(from_tree)) {
        patch_import(tree, patch, from_tree, from);
        return;
    }
    struct conversion conversion = {.from = from_tree};
    walk_init(&conversion.walk, tree);
    patch_set(patch, from);
    patch->root = tree_fold(tree, (struct fold_task){from->root, 0, from->level}, convert,
                            walk_join, &conversion);
    walk_clear(&conversion.walk);
}

void fine_step(const struct engine_setup *setup, const void *const square[4], unsigned generations,
               struct fine_leaf *out) {
    enum { SIDE = 2 * FINE_SIDE, INSET = FINE_SIDE / 2, MARGIN = 2 };
    /* A narrow graph takes the square as one row, and reads a little past both its ends. */
    uint8_t cells[2][MARGIN + SIDE + MARGIN][SIDE] = {0};
    for (size_t i = 0; i < 4; i++)
        for (size_t row = 0; row < FINE_SIDE; row++)
            memcpy(&cells[0][MARGIN + i / 2 * FINE_SIDE + row][i % 2 * FINE_SIDE],
                   ((const struct fine_leaf *)square[i])->states[row], FINE_SIDE);
    for (unsigned age = 0; age < generations; age++) {
        const uint8_t *now = (uint8_t *)cells[age % 2] + (size_t)MARGIN * SIDE;
        uint8_t *next = (uint8_t *)cells[!(age % 2)] + (size_t)MARGIN * SIDE;
        size_t first = INSET - (generations - 1 - age), size = SIDE - 2 * first;
        if (narrow_graph_pays(&setup->recipe.narrow, size * size))
            setup->kernels->follow_graph(&setup->recipe.narrow, now, next, SIDE);
        else
            graph_step(&setup->rule->graph, now + first * (SIDE + 1), next + first * (SIDE + 1),
                       SIDE, size, size);
    }
    for (size_t row = 0; row < FINE_SIDE; row++)
        memcpy(out->states[row], &cells[generations % 2][MARGIN + INSET + row][INSET], FINE_SIDE);
}
