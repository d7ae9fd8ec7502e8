/* Builds a patch from cells given in any order. */
#ifndef PATTERN_CANVAS_H
#define PATTERN_CANVAS_H

#include "base/map.h"
#include "pattern/patch.h"

/* Where a bitmap lies, in units of its side. */
struct place {
    int64_t at[2];
    node_id leaf;
};

struct canvas {
    struct tree *tree; /* whose `failed` flag reports a lack of memory */
    struct patch *out;
    struct map positions; /* place to 1 + index */
    struct buffer bitmaps, places;
    size_t count, recent;
};

/* Cells are added to `out`, but are all there only after canvas_close. */
void canvas_open(struct canvas *canvas, struct tree *tree, struct patch *out);
void canvas_close(struct canvas *canvas);

/* The planes of the leaf at (32 * `column`, 32 * `row`). NULL when memory has run out. */
struct bitmap *canvas_find(struct canvas *canvas, int64_t column, int64_t row);

/* Sets bits of one plane, in 32 cells of row `y` from x = 32 * `column`. */
static inline void canvas_add_plane_word(struct canvas *canvas, unsigned plane, int64_t column,
                                         int64_t y, uint32_t cells) {
    if (!cells)
        return;
    /* A row of a dense pattern visits bitmaps in the order in which the row above made them. */
    size_t next = canvas->recent + 1;
    const struct place *places = canvas->places.data;
    struct bitmap *bitmap = NULL;
    if (next < canvas->count && places[next].at[AXIS_X] == column &&
        places[next].at[AXIS_Y] == y >> LEAF_LEVEL)
        bitmap = (struct bitmap *)canvas->bitmaps.data +
                 (canvas->recent = next) * tree_planes(canvas->tree);
    else
        bitmap = canvas_find(canvas, column, y >> LEAF_LEVEL);
    if (bitmap)
        bitmap_add_row(bitmap + plane, (unsigned)(y & (BITMAP_SIDE - 1)), cells);
}

/* Adds 32 cells in state 1. */
static inline void canvas_add_word(struct canvas *canvas, int64_t column, int64_t y,
                                   uint32_t cells) {
    canvas_add_plane_word(canvas, 0, column, y, cells);
}

/* Sets a bitmap's bits in one plane at (32 * `column`, 32 * `row`). */
void canvas_add_bitmap(struct canvas *canvas, unsigned plane, int64_t column, int64_t row,
                       const struct bitmap *cells);
/* Adds 64 cells in state 1, from (x, y) eastwards; bit 0 is the first. */
void canvas_add_cells(struct canvas *canvas, int64_t x, int64_t y, uint64_t cells);
/* In these two, each state must fit in the tree's planes. */
void canvas_add_run(struct canvas *canvas, int64_t x, int64_t y, int64_t length, unsigned state);
void canvas_add_states(struct canvas *canvas, int64_t x, int64_t y, const uint8_t *states,
                       size_t count);

#endif
