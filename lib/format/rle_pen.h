/* Paints RLE's runs from left to right, and reads those that are short and plain by itself. */
#ifndef FORMAT_RLE_PEN_H
#define FORMAT_RLE_PEN_H

#include "base/span.h"
#include "pattern/canvas.h"

/* Runs up to this long take the fast path. */
#define SHORT_RUN 32
/* The cells that are gathered before they are painted. */
#define STRIP_CELLS 512

/* Masks, for the fast path. A symbol that has neither takes the slow one. */
struct symbol {
    int8_t digit, cell;
    uint8_t value, state;
};

struct pen {
    struct canvas *canvas;
    unsigned states;
    int64_t column, y; /* the bitmap column at which the strip starts, and the row */
    uint64_t used;     /* how many of the strip's cells are decided */
    uint64_t count;    /* the digits so far */
    uint64_t cells;    /* the strip, for two states */
    uint8_t strip[STRIP_CELLS + 2 * SHORT_RUN];
    struct symbol symbols[256];
};

void pen_init(struct pen *pen, struct canvas *canvas, unsigned states);
/* Takes what it can off the front of `text`. */
void pen_read_short_runs(struct pen *pen, struct span *text);
/* Paints the strip, and starts another. */
void pen_move_to(struct pen *pen, int64_t x, int64_t y);

static inline int64_t pen_x(const struct pen *pen) {
    return pen->column * BITMAP_SIDE + (int64_t)pen->used;
}

/* The state that the first two characters spell, from "pA" on, or 0. */
unsigned prefixed_state(struct span text);

#endif
