#include "format/rle_pen.h"

#include "format/formats.h"

void pen_open(struct pen *pen, struct tree *tree, unsigned states) {
    *pen = (struct pen){.bands.tree = tree, .states = states};
    struct symbol *symbols = pen->symbols;
    for (uint8_t digit = 0; digit <= 9; digit++)
        symbols['0' + digit] = (struct symbol){!digit, PLAIN_GAP, .times = 10, .value = digit};
    for (unsigned state = 1; state < MIN(states, STATE_LETTERS + 1); state++)
        symbols['A' + state - 1] = (struct symbol){0, SHORT_RUN + 1, .paints = -1, (uint8_t)state};
    symbols['o'] = symbols['A'];
    symbols['b'] = symbols['.'] = (struct symbol){0, PLAIN_GAP, .paints = -1};
    symbols['\n'] = symbols['\r'] = (struct symbol){0, PLAIN_GAP, .times = 1};
}

static void paint_cells(struct pen *pen, uint32_t cells) {
    struct bitmap *bitmap = cells ? bands_find(&pen->bands, pen->column, pen->y) : NULL;
    if (bitmap)
        bitmap_add_row(bitmap, (unsigned)pen->y % BITMAP_SIDE, cells);
}

/* Paints the strip's first half, and moves the second there. */
static void paint_states(struct pen *pen) {
    uint64_t words[BITMAP_SIDE / 8];
    memcpy(words, pen->strip, BITMAP_SIDE);
    memcpy(pen->strip, pen->strip + BITMAP_SIDE, BITMAP_SIDE);
    memset(pen->strip + BITMAP_SIDE, 0, BITMAP_SIDE);
    struct bitmap *planes = words[0] | words[1] | words[2] | words[3]
                                ? bands_find(&pen->bands, pen->column, pen->y)
                                : NULL;
    for (unsigned plane = 0; planes && plane < tree_planes(pen->bands.tree); plane++) {
        uint32_t cells = 0;
        for (unsigned i = 0; i < COUNT_OF(words); i++)
            cells |= (uint32_t)gather_low_bits(words[i] >> plane) << 8 * i;
        bitmap_add_row(planes + plane, (unsigned)pen->y % BITMAP_SIDE, cells);
    }
}

/* A live run is short. Whatever its length, a run fills the strip on, for the next to cover. */
static ALWAYS_INLINE void add_run(struct pen *pen, struct nib *nib, uint64_t length, uint64_t state,
                                  bool has_states) {
    if (has_states)
        memset(pen->strip + nib->used, (int)state, SHORT_RUN);
    else
        nib->cells |= ((state << length % 64) - state) << nib->used;
    nib->used += length;
    if (nib->used < BITMAP_SIDE)
        return;
    if (has_states)
        paint_states(pen);
    else
        paint_cells(pen, (uint32_t)nib->cells);
    pen->column += (int64_t)(nib->used / BITMAP_SIDE);
    *nib = (struct nib){nib->used % BITMAP_SIDE, nib->cells >> BITMAP_SIDE};
}

/* In a soup, what comes next is unpredictable, so no branch depends on it. */
static ALWAYS_INLINE void read_plain(struct pen *pen, struct span *text, bool has_states) {
    const char *at = text->at, *end = text->end;
    struct nib nib = pen->nib;
    uint64_t count = pen->count;
    for (; at < end; at++) {
        const struct symbol *symbol = &pen->symbols[(unsigned char)*at];
        if (count - symbol->least >= symbol->choices)
            break;
        add_run(pen, &nib, (count + !count) & (uint64_t)symbol->paints, symbol->state, has_states);
        count = count * symbol->times + symbol->value;
    }
    text->at = at;
    pen->nib = nib;
    pen->count = count;
}

void pen_read_plain(struct pen *pen, struct span *text) {
    if (pen->states > 2)
        read_plain(pen, text, true);
    else
        read_plain(pen, text, false);
}

void pen_add_run(struct pen *pen, uint64_t length, unsigned state) {
    for (uint64_t piece = 0; length; length -= piece) {
        piece = state ? MIN(length, SHORT_RUN) : length;
        add_run(pen, &pen->nib, piece, state, pen->states > 2);
    }
}

void pen_end_rows(struct pen *pen, int64_t count) {
    pen->widest = MAX(pen->widest, pen_x(pen));
    pen_add_run(pen, BITMAP_SIDE, 0);
    pen->nib = (struct nib){0};
    pen->column = 0;
    pen->y += count;
}

void pen_close(struct pen *pen, struct patch *out) {
    pen_end_rows(pen, 0);
    bands_close(&pen->bands, out);
}
