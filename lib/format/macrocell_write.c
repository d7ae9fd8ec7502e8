/* Writing macrocell. */
#include "format/formats.h"

struct writing {
    struct tree *tree;
    struct sink *sink;
    struct map numbers; /* of the lines written; the second key says what the first is */
    uint64_t count;
};

enum { KEY_NODE, KEY_CELLS }; /* or, with bit 63 set, the last two children of a 16x16 node */

static uint64_t next_number(struct writing *writing, uint64_t key_a, uint64_t key_b) {
    writing->tree->failed |=
        !map_put(writing->tree->ctx, &writing->numbers, key_a, key_b, ++writing->count);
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
    return next_number(writing, cells, KEY_CELLS);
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

static uint64_t put_quarter(struct writing *writing, const struct bitmap *bitmap, unsigned x,
                            unsigned y) {
    uint64_t children[4];
    for (unsigned i = 0; i < 4; i++)
        children[i] = put_cells(writing, bitmap, x + i % 2 * 8, y + i / 2 * 8);
    uint64_t north = children[NW] << 32 | children[NE], south = children[SW] << 32 | children[SE];
    if (!north && !south)
        return 0;
    south |= UINT64_C(1) << 63;
    uint64_t number = map_get(&writing->numbers, north, south);
    if (number)
        return number;
    put_line(writing, LEAF_LEVEL - 1, children);
    return next_number(writing, north, south);
}

static uint64_t put_node(struct writing *writing, node_id id, unsigned level) {
    if (!id || writing->tree->failed || writing->sink->status != ZOE_OK)
        return 0;
    uint64_t number = map_get(&writing->numbers, id, KEY_NODE), children[4];
    if (number)
        return number;
    for (unsigned i = 0; i < 4; i++)
        children[i] =
            level == LEAF_LEVEL
                ? put_quarter(writing, tree_bitmap(writing->tree, id), i % 2 * 16, i / 2 * 16)
                : put_node(writing, tree_quad(writing->tree, id).child[i], level - 1);
    put_line(writing, level, children);
    return next_number(writing, id, KEY_NODE);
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

    struct tree tree;
    struct writing writing = {.tree = &tree, .sink = sink};
    if (tree_init(&tree, pattern->tree.ctx, pattern->tree.leaf_size))
        put_node(&writing, centred_root(&tree, pattern, (unsigned)level), (unsigned)level);
    else
        tree.failed = true;
    zoe_status status = tree_status(&tree, err);
    map_free(tree.ctx, &writing.numbers);
    tree_free(&tree);
    return status;
}
