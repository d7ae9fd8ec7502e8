/* Paints RLE's runs in reading order, and reads the plain ones by itself. */
#ifndef FORMAT_RLE_PEN_H
#define FORMAT_RLE_PEN_H

#include "base/span.h"
#include "format/bands.h"

/* Live runs up to the first length are plain, and gaps below the second. */
#define SHORT_RUN BITMAP_SIDE
#define PLAIN_GAP 10000000

/* What a character does, as numbers, so that all take the same steps. */
struct symbol {
    uint32_t least,
        choices;          /* of the counts that may come before it; no choices if it is not plain */
    uint8_t times, value; /* the next count is this times the last, plus that */
    int8_t paints;        /* a mask */
    uint8_t state;
    alignas(16) uint8_t fill[SHORT_RUN / 2]; /* the state, repeated */
};

/* Runs are spelt out at a byte a cell, and painted when there are this many. */
#define STRIP_CELLS ((size_t)32 * BITMAP_SIDE)

struct pen {
    struct bands bands;
    unsigned states;
    int64_t column, y; /* of the strip's start */
    uint64_t used;     /* how many of its cells are decided */
    uint8_t strip[STRIP_CELLS + (size_t)2 * BITMAP_SIDE];
    uint64_t count; /* the digits so far */
    size_t singly;  /* characters to read one by one, before a block is tried */
    int64_t widest; /* of the rows that have ended */
    struct symbol symbols[256];
};

void pen_open(struct pen *pen, struct tree *tree, unsigned states);
/* `out` is empty. */
void pen_close(struct pen *pen, struct patch *out);

/* Takes what it can off the front of `text`, line ends included. */
void pen_read_plain(struct pen *pen, struct span *text);
void pen_add_run(struct pen *pen, uint64_t length, unsigned state);
void pen_end_rows(struct pen *pen, int64_t count);

static inline int64_t pen_x(const struct pen *pen) {
    return pen->column * BITMAP_SIDE + (int64_t)pen->used;
}

#endif
