/* Marks in a bitmap, then slides the survivors down in their order. A survivor's new id is the
 * number of marks before it. The marks borrow the look-up tables, which are rebuilt anyway. */
#include "pattern/collect.h"

#include <string.h>

struct marks {
    uint32_t bits, before;
};

struct collector {
    struct tree *tree;
    struct marks *marks[2]; /* of nodes, and of leaves; 32 entries each */
    bool keep_results, moved;
};

static struct marks *marks_of(const struct collector *collector, node_id id) {
    return &collector->marks[id >> 31][(id & ~LEAF_FLAG) / 32];
}

static bool is_marked(const struct collector *collector, node_id id) {
    return marks_of(collector, id)->bits >> id % 32 & 1;
}

static void mark(const struct collector *collector, node_id id) {
    if (is_marked(collector, id))
        return;
    marks_of(collector, id)->bits |= UINT32_C(1) << id % 32;
    if (id & LEAF_FLAG)
        return;
    const struct node *node = tree_node(collector->tree, id);
    for (int i = 0; i < 4; i++)
        mark(collector, node->quad.child[i]);
    if (collector->keep_results && node->result < RESULT_PENDING)
        mark(collector, node->result & ~RESULT_IN_USE);
}

static node_id new_id(const struct collector *collector, node_id id) {
    const struct marks *marks = marks_of(collector, id);
    uint32_t earlier = marks->bits & (uint32_t)low_bits(id % 32);
    return (id & LEAF_FLAG) | (marks->before + (uint32_t)__builtin_popcount(earlier));
}

void collector_visit(struct collector *collector, node_id *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (collector->moved)
            ids[i] = new_id(collector, ids[i]);
        else
            mark(collector, ids[i]);
    }
}

static size_t mark_words(const struct shelf *shelf) { return shelf->count / 32 + 1; }

static struct marks *blank_marks(const struct shelf *shelf) {
    struct marks *marks = memset(shelf->table.slots.data, 0, mark_words(shelf) * sizeof *marks);
    marks[0].bits = 1; /* empty space */
    return marks;
}

static void count_marks(const struct shelf *shelf, struct marks *marks) {
    for (size_t i = 1; i < mark_words(shelf); i++)
        marks[i].before = marks[i - 1].before + (uint32_t)__builtin_popcount(marks[i - 1].bits);
}

static void move_node(const struct collector *collector, node_id from, node_id to) {
    struct node node = *tree_node(collector->tree, from);
    for (int i = 0; i < 4; i++)
        node.quad.child[i] = new_id(collector, node.quad.child[i]);
    if (node.result < RESULT_PENDING) {
        node_id result = node.result & ~RESULT_IN_USE;
        node.result = is_marked(collector, result) ? new_id(collector, result) : RESULT_UNKNOWN;
    }
    *tree_node(collector->tree, to) = node;
}

static void slide_down(const struct collector *collector, struct shelf *shelf, bool leaves) {
    char *entries = shelf->entries.data;
    size_t size = collector->tree->leaf_size;
    uint32_t kept = 0;
    for (size_t word = 0; word < mark_words(shelf); word++) {
        for (uint32_t bits = collector->marks[leaves][word].bits; bits; bits &= bits - 1) {
            uint32_t from = (uint32_t)(word * 32) + (uint32_t)lowest_bit(bits);
            if (leaves)
                memmove(entries + kept++ * size, entries + from * size, size);
            else
                move_node(collector, from, kept++);
        }
    }
    shelf->count = kept;
}

void tree_collect(struct tree *tree, struct collection how, root_walker *walk_roots, void *owner) {
    struct collector collector = {
        .tree = tree,
        .marks = {blank_marks(&tree->nodes), blank_marks(&tree->leaves)},
        .keep_results = how.keep_results,
    };
    walk_roots(owner, &collector);
    for (node_id id = 1; id < tree->nodes.count && how.keep_used; id++) {
        node_id result = tree_node(tree, id)->result;
        if (result < RESULT_PENDING && result & RESULT_IN_USE)
            mark(&collector, id);
    }
    count_marks(&tree->nodes, collector.marks[0]);
    count_marks(&tree->leaves, collector.marks[1]);
    slide_down(&collector, &tree->nodes, false);
    slide_down(&collector, &tree->leaves, true);
    collector.moved = true;
    walk_roots(owner, &collector);
    tree_reindex(tree, how.shrink);
}
