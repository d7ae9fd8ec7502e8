#include "pattern/canvas.h"

#include <string.h>

/* Bitmaps are moved into the tree when there are this many, or fewer if memory is short. That
 * bounds the canvas's own memory, and lets a repetitive pattern share its leaves early. */
#define MAX_BITMAPS 32768
#define MIN_BITMAPS 64

void canvas_open(struct canvas *canvas, struct tree *tree, struct patch *out) {
    *canvas = (struct canvas){.tree = tree, .out = out};
}

/* Puts first the places whose bit is clear on that axis, and returns how many they are. */
static size_t partition(struct place *places, size_t count, enum axis axis, unsigned bit) {
    size_t near = 0;
    for (size_t i = 0; i < count; i++) {
        struct place place = places[i];
        places[i] = places[near];
        places[near] = place;
        near += !(place.at[axis] >> bit & 1);
    }
    return near;
}

static node_id build(struct tree *tree, struct place *places, size_t count, unsigned level) {
    if (!count)
        return 0;
    if (level == LEAF_LEVEL)
        return places->leaf;
    unsigned bit = level - 1 - LEAF_LEVEL;
    size_t bounds[5] = {[SW] = partition(places, count, AXIS_Y, bit), [4] = count};
    bounds[NE] = partition(places, bounds[SW], AXIS_X, bit);
    bounds[SE] = bounds[SW] + partition(places + bounds[SW], count - bounds[SW], AXIS_X, bit);
    struct quad quad;
    for (int i = 0; i < 4; i++)
        quad.child[i] = build(tree, places + bounds[i], bounds[i + 1] - bounds[i], level - 1);
    return tree_join(tree, quad);
}

static void flush(struct canvas *canvas) {
    if (!canvas->count)
        return;
    struct place *places = canvas->places.data;
    struct bitmap *bitmaps = canvas->bitmaps.data;
    struct patch piece;
    patch_init(&piece);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t least = places[0].at[axis], spread = 1;
        for (size_t i = 0; i < canvas->count; i++)
            least = MIN(least, places[i].at[axis]);
        for (size_t i = 0; i < canvas->count; i++)
            spread |= places[i].at[axis] -= least;
        piece.level = MAX(piece.level, MIN_PATCH_LEVEL + (unsigned)highest_bit((uint64_t)spread));
        integer_add_scaled(piece.corner[axis], least, LEAF_LEVEL);
    }
    tree_reserve(canvas->tree, 0, canvas->count); /* only saves growing in steps */
    for (size_t i = 0; i < canvas->count; i++)
        places[i].leaf = tree_leaf(canvas->tree, &bitmaps[i * tree_planes(canvas->tree)]);
    piece.root = build(canvas->tree, places, canvas->count, piece.level);
    patch_merge(canvas->tree, canvas->out, &piece);
    patch_clear(&piece);
    map_clear(&canvas->positions);
    canvas->count = canvas->recent = 0;
}

static bool add_bitmap(struct canvas *canvas, int64_t column, int64_t row) {
    zoe_context *ctx = canvas->tree->ctx;
    size_t count = canvas->count + 1, size = canvas->tree->leaf_size;
    if (!buffer_reserve(ctx, &canvas->bitmaps, count * size) ||
        !buffer_reserve(ctx, &canvas->places, count * sizeof(struct place)) ||
        !map_put(ctx, &canvas->positions, (uint64_t)column, (uint64_t)row, count))
        return false;
    ((struct place *)canvas->places.data)[canvas->count] = (struct place){.at = {column, row}};
    memset((char *)canvas->bitmaps.data + canvas->count * size, 0, size);
    canvas->count = count;
    return true;
}

static bool is_full(const struct canvas *canvas) {
    size_t affordable = memory_available(canvas->tree->ctx) / (16 * canvas->tree->leaf_size);
    return canvas->count >= MIN(MAX_BITMAPS, MAX(MIN_BITMAPS, affordable));
}

struct bitmap *canvas_find(struct canvas *canvas, int64_t column, int64_t row) {
    size_t position = map_get(&canvas->positions, (uint64_t)column, (uint64_t)row);
    if (!position) {
        if (is_full(canvas))
            flush(canvas);
        canvas->tree->failed = canvas->tree->failed || !add_bitmap(canvas, column, row);
        if (canvas->tree->failed)
            return NULL;
        position = canvas->count;
    }
    canvas->recent = position - 1;
    return (struct bitmap *)canvas->bitmaps.data + canvas->recent * tree_planes(canvas->tree);
}

void canvas_add_bitmap(struct canvas *canvas, unsigned plane, int64_t column, int64_t row,
                       const struct bitmap *cells) {
    struct bitmap *bitmap = bitmap_is_empty(cells) ? NULL : canvas_find(canvas, column, row);
    if (bitmap)
        bitmap_add(bitmap + plane, cells);
}

static void add_plane_cells(struct canvas *canvas, unsigned plane, int64_t x, int64_t y,
                            uint64_t cells) {
    int64_t column = x >> LEAF_LEVEL;
    unsigned indent = (unsigned)(x & (BITMAP_SIDE - 1));
    canvas_add_plane_word(canvas, plane, column, y, (uint32_t)(cells << indent));
    cells >>= BITMAP_SIDE - indent;
    canvas_add_plane_word(canvas, plane, column + 1, y, (uint32_t)cells);
    canvas_add_plane_word(canvas, plane, column + 2, y, (uint32_t)(cells >> BITMAP_SIDE));
}

void canvas_add_cells(struct canvas *canvas, int64_t x, int64_t y, uint64_t cells) {
    add_plane_cells(canvas, 0, x, y, cells);
}

void canvas_add_run(struct canvas *canvas, int64_t x, int64_t y, int64_t length, unsigned state) {
    for (int64_t done = 0; done < length && state && !canvas->tree->failed; done += 64)
        for (unsigned bits = state; bits; bits &= bits - 1)
            add_plane_cells(canvas, (unsigned)lowest_bit(bits), x + done, y,
                            low_bits((unsigned)MIN(length - done, 64)));
}

void canvas_add_states(struct canvas *canvas, int64_t x, int64_t y, const uint8_t *states,
                       size_t count) {
    for (size_t first = 0; first < count; first += 64) {
        uint8_t padded[64] = {0};
        memcpy(padded, states + first, MIN(count - first, sizeof padded));
        for (unsigned plane = 0; plane < tree_planes(canvas->tree); plane++)
            add_plane_cells(canvas, plane, x + (int64_t)first, y,
                            plane_of_states(padded, sizeof padded, plane));
    }
}

void canvas_close(struct canvas *canvas) {
    flush(canvas);
    map_free(canvas->tree->ctx, &canvas->positions);
    buffer_free(canvas->tree->ctx, &canvas->bitmaps);
    buffer_free(canvas->tree->ctx, &canvas->places);
}
