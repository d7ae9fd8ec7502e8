/* The state of one operation on a patch, which meets each node once. */
#ifndef PATTERN_WALK_H
#define PATTERN_WALK_H

#include "base/map.h"
#include "pattern/fold.h"
#include "pattern/patch.h"

struct walk {
    struct tree *tree;
    struct map done;
    mpz_t offset[2];
    enum axis axis;
    bool keep_far_side;
};

static inline void walk_init(struct walk *walk, struct tree *tree) {
    *walk = (struct walk){.tree = tree};
    mpz_inits(walk->offset[AXIS_X], walk->offset[AXIS_Y], NULL);
}

static inline void walk_clear(struct walk *walk) {
    map_free(walk->tree->ctx, &walk->done);
    mpz_clears(walk->offset[AXIS_X], walk->offset[AXIS_Y], NULL);
}

/* Answers are stored one higher, since a map cannot hold 0. */
static inline bool walk_recall(const struct walk *walk, node_id a, node_id b, node_id *answer) {
    uint64_t stored = walk->tree->failed ? 1 : map_get(&walk->done, a, b);
    *answer = (node_id)(stored - 1);
    return stored != 0;
}

static inline node_id walk_remember(struct walk *walk, node_id a, node_id b, node_id answer) {
    walk->tree->failed |= !map_put(walk->tree->ctx, &walk->done, a, b, (uint64_t)answer + 1);
    return answer;
}

/* The fold_join of a walk whose answers are nodes. */
static inline node_id walk_join(void *user, struct fold_task task, struct quad answers) {
    struct walk *walk = user;
    return walk_remember(walk, task.id, task.other, tree_join(walk->tree, answers));
}

#endif
