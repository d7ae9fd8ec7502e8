/* Writing macrocell. */
#include "format/embedded.h"
#include "format/formats.h"
#include "pattern/fold.h"

/* A chaotic pattern has some twenty small squares to a leaf, all different, and to remember them
 * all would take many times the pattern's own memory. One that is forgotten is written again. */
#define MOST_REMEMBERED 650000

struct writing {
    struct tree *tree;
    struct sink *sink;
    /* Golly's algorithms for more than two states, which run all tables, have no 8x8 leaves. */
    bool spells_states;
    struct map nodes;   /* the numbers of the lines written for the tree's nodes and leaves */
    struct map numbers; /* and for squares within leaves; the second key says what the first is */
    struct map blocks;  /* the same for 4x4 squares, by their planes */
    uint64_t count;
};

/* Or, with bit 63 set, the last two children of a node within a leaf of ours. */
enum { KEY_CELLS, KEY_STATES };

static uint64_t next_number(struct writing *writing, struct map *map, uint64_t key_a,
                            uint64_t key_b) {
    if (map != &writing->nodes && map->count == MOST_REMEMBERED)
        map_clear(map);
    writing->tree->failed |= !map_put(writing->tree->ctx, map, key_a, key_b, ++writing->count);
    return writing->count;
}

static uint64_t put_cells(struct writing *writing, const struct bitmap *bitmap, unsigned x,
                          unsigned y) {
    uint64_t cells = 0;
    for (unsigned row = 0; row < 8; row++)
        cells |= (uint64_t)(bitmap_row(bitmap, y + row) >> x & 0xff) << 8 * row;
    uint64_t number = cells ? map_get(&writing->numbers, cells, KEY_CELLS) : 0;
    if (!cells || number)
        return number;
    char *out = sink_room(writing->sink);
    for (uint64_t rows = cells; rows; rows >>= 8) {
        for (unsigned column = 0; column < 8; column++)
            out[column] = rows >> column & 1 ? '*' : '.';
        out += highest_bit((rows & 0xff) * 2 + 1);
        *out++ = '$';
    }
    *out++ = '\n';
    writing->sink->next = out;
    return next_number(writing, &writing->numbers, cells, KEY_CELLS);
}

static void put_line(const struct writing *writing, unsigned level, const uint64_t children[4]) {
    char *out = put_decimal(sink_room(writing->sink), level);
    for (int i = 0; i < 4; i++) {
        *out++ = ' ';
        out = put_decimal(out, (int64_t)children[i]);
    }
    *out++ = '\n';
    writing->sink->next = out;
}

/* `planes` has four bits for each row of a 4x4 square, in which the 2x2 one starts at `first`. */
static uint64_t put_states(struct writing *writing, const uint16_t *planes, unsigned first) {
    uint64_t states[4] = {0}, key = 0;
    for (unsigned i = 0; i < 4; i++) {
        for (unsigned plane = 0; plane < tree_planes(writing->tree); plane++)
            states[i] |= (uint64_t)(planes[plane] >> (first + i / 2 * 4 + i % 2) & 1) << plane;
        key = key << 8 | states[i];
    }
    uint64_t number = key ? map_get(&writing->numbers, key, KEY_STATES) : 0;
    if (!key || number)
        return number;
    put_line(writing, 1, states);
    return next_number(writing, &writing->numbers, key, KEY_STATES);
}

static uint64_t put_block(struct writing *writing, const struct bitmap *bitmaps, unsigned x,
                          unsigned y) {
    uint16_t planes[MAX_PLANES] = {0};
    for (unsigned plane = 0; plane < tree_planes(writing->tree); plane++)
        for (unsigned row = 0; row < 4; row++)
            planes[plane] |=
                (uint16_t)((bitmap_row(bitmaps + plane, y + row) >> x & 0xf) << 4 * row);
    uint64_t key[2], children[4];
    memcpy(key, planes, sizeof key);
    uint64_t number = key[0] | key[1] ? map_get(&writing->blocks, key[0], key[1]) : 0;
    if (!(key[0] | key[1]) || number)
        return number;
    for (unsigned i = 0; i < 4; i++)
        children[i] = put_states(writing, planes, i / 2 * 8 + i % 2 * 2);
    put_line(writing, 2, children);
    return next_number(writing, &writing->blocks, key[0], key[1]);
}

/* A square within a leaf of ours. */
static uint64_t put_part(struct writing *writing, const struct bitmap *bitmaps, unsigned x,
                         unsigned y, unsigned level) {
    if (level == (writing->spells_states ? 2 : 3))
        return (writing->spells_states ? put_block : put_cells)(writing, bitmaps, x, y);
    uint64_t children[4];
    unsigned half = 1U << (level - 1);
    for (unsigned i = 0; i < 4; i++)
        children[i] = put_part(writing, bitmaps, x + i % 2 * half, y + i / 2 * half, level - 1);
    uint64_t north = children[NW] << 32 | children[NE], south = children[SW] << 32 | children[SE];
    if (!north && !south)
        return 0;
    south |= UINT64_C(1) << 63;
    uint64_t number = map_get(&writing->numbers, north, south);
    if (number)
        return number;
    put_line(writing, level, children);
    return next_number(writing, &writing->numbers, north, south);
}

static node_id put_node(void *user, struct fold_task task, struct quad numbers) {
    struct writing *writing = user;
    const node_id *child = numbers.child;
    if (writing->tree->failed || writing->sink->status != ZOE_OK)
        return 0;
    put_line(writing, task.level, (uint64_t[]){child[NW], child[NE], child[SW], child[SE]});
    return (node_id)next_number(writing, &writing->nodes, task.id, 0);
}

/* A node's answer is the number of its line. */
static bool put_children(void *user, struct fold_task task, struct fold_parts *parts,
                         node_id *number) {
    struct writing *writing = user;
    if (!task.id || writing->tree->failed || writing->sink->status != ZOE_OK ||
        (*number = (node_id)map_get(&writing->nodes, task.id, 0)))
        return true;
    if (task.level > LEAF_LEVEL)
        return fold_children(parts, writing->tree, task.id);
    struct quad numbers;
    for (unsigned i = 0; i < 4; i++)
        numbers.child[i] = (node_id)put_part(writing, tree_bitmap(writing->tree, task.id),
                                             i % 2 * 16, i / 2 * 16, LEAF_LEVEL - 1);
    return fold_answer(number, put_node(writing, task, numbers));
}

/* The level of the smallest root that holds the pattern. It is centred on x = 0, y = 1. */
static size_t root_level(const struct extent *extent) {
    size_t level = LEAF_LEVEL;
    mpz_t edge;
    mpz_init(edge);
    for (int i = 0; i < 4; i++) {
        int axis = i / 2;
        mpz_sub_ui(edge, extent->start[axis].value, axis == AXIS_Y);
        if (i % 2) {
            mpz_add(edge, edge, extent->size[axis].value);
            mpz_sub_ui(edge, edge, 1);
        }
        if (mpz_sgn(edge) < 0)
            mpz_com(edge, edge);
        level = MAX(level, mpz_sizeinbase(edge, 2) + 1);
    }
    mpz_clear(edge);
    return level;
}

static node_id centred_root(struct tree *tree, const zoe_pattern *pattern, unsigned level) {
    struct patch cells, root;
    patch_init(&cells);
    patch_init(&root);
    patch_import(tree, &cells, &pattern->tree, &pattern->cells);
    integer_add_scaled(root.corner[AXIS_X], -1, level - 1);
    mpz_add_ui(root.corner[AXIS_Y], root.corner[AXIS_X], 1);
    node_id id = patch_window(tree, &cells, root.corner[AXIS_X], root.corner[AXIS_Y], level);
    patch_clear(&cells);
    patch_clear(&root);
    return id;
}

zoe_status macrocell_write(const zoe_pattern *pattern, struct sink *sink, zoe_error *err) {
    size_t level = root_level(&pattern->extent);
    if (level > MAX_LEVEL - 2)
        return FAIL(err, ZOE_E_RANGE, "the pattern lies past the limit of 2^%d", MAX_LEVEL - 3);
    sink_printf(sink, "[M2] (zoe %s)\n#R %s\n", zoe_version(), pattern->rule->name);
    if (zoe_int_sign(&pattern->generation))
        sink_printf(sink, "#G %Zd\n", pattern->generation.value);
    sink_hash_credits(sink, &pattern->credits);
    embedded_rule_write(pattern->rule, true, sink);

    struct tree tree;
    struct writing writing = {.tree = &tree, .sink = sink};
    writing.spells_states = pattern->rule->states > 2 || pattern->rule->family == FAMILY_GRAPH;
    if (tree_init(&tree, pattern->tree.ctx, pattern->tree.leaf_size))
        tree_fold(
            &tree,
            (struct fold_task){centred_root(&tree, pattern, (unsigned)level), 0, (unsigned)level},
            put_children, put_node, &writing);
    else
        tree.failed = true;
    zoe_status status = tree_status(&tree, err);
    map_free(tree.ctx, &writing.nodes);
    map_free(tree.ctx, &writing.numbers);
    map_free(tree.ctx, &writing.blocks);
    tree_free(&tree);
    return status;
}
