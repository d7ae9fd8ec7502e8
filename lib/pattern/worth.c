#include "pattern/worth.h"

#include <string.h>

/* In levels. */
#define WORTH_OF_USE 20
#define MAX_HEIGHT (UINT8_MAX - WORTH_OF_USE)
#define NODES_PER_CHORE ((size_t)32768)

/* A byte of each for each node. */
struct valuation {
    const struct tree *tree;
    atomic_uchar *heights; /* in levels above the leaves; 0 until known */
    uint8_t *worths;
};

/* Nodes are valued in the order in which they were made, so the first step down is usually enough.
 */
static unsigned height_of(const struct valuation *valuation, node_id top) {
    unsigned height = 0;
    for (node_id id = top; !(id & LEAF_FLAG) && height < MAX_HEIGHT; height++) {
        unsigned known = atomic_load_explicit(&valuation->heights[id], memory_order_relaxed);
        if (known) {
            height = MIN(height + known, MAX_HEIGHT);
            break;
        }
        const node_id *child = tree_node(valuation->tree, id)->quad.child;
        /* A stand-in's second child is a leaf, whatever its first is. */
        id = child[0] | (MAX(MAX(child[1], child[2]), child[3]) & -(node_id)!child[0]);
        if (!id)
            break;
    }
    atomic_store_explicit(&valuation->heights[top], (uint8_t)height, memory_order_relaxed);
    return height;
}

static void value_nodes(void *shared, size_t chore, unsigned worker) {
    (void)worker;
    const struct valuation valuation = *(const struct valuation *)shared;
    size_t end = MIN((chore + 1) * NODES_PER_CHORE, valuation.tree->nodes.count);
    for (node_id id = (node_id)(chore * NODES_PER_CHORE); id < end; id++) {
        node_id result = tree_node(valuation.tree, id)->result;
        unsigned worth = height_of(&valuation, id) + (result & RESULT_IN_USE ? WORTH_OF_USE : 0);
        valuation.worths[id] = (uint8_t)(worth * (result < RESULT_PENDING));
    }
}

void tree_value_results(const struct tree *tree, uint8_t *worths, void *scratch) {
    size_t count = tree->nodes.count;
    crew_share(tree->crew, howmany(count, NODES_PER_CHORE), value_nodes,
               &(struct valuation){tree, memset(scratch, 0, count), worths});
}
