/* In a soup, what comes next is unpredictable, so digits and cells take the same steps. */
#include "format/rle_pen.h"

#include "format/formats.h"

void pen_init(struct pen *pen, struct canvas *canvas, unsigned states) {
    *pen = (struct pen){.canvas = canvas, .states = states};
    for (uint8_t digit = 1; digit <= 9; digit++)
        pen->symbols['0' + digit] = (struct symbol){.digit = -1, .value = digit};
    for (unsigned state = 1; state < MIN(states, STATE_LETTERS + 1); state++)
        pen->symbols['A' + state - 1] = (struct symbol){.cell = -1, .state = (uint8_t)state};
    pen->symbols['b'] = pen->symbols['.'] = (struct symbol){.cell = -1};
    pen->symbols['o'] = pen->symbols['A'];
}

unsigned prefixed_state(struct span text) {
    if (span_length(text) < 2 || text.at[0] < 'p' || text.at[0] > 'y' || text.at[1] < 'A' ||
        text.at[1] > 'X')
        return 0;
    return (unsigned)((text.at[0] - 'o') * STATE_LETTERS + text.at[1] - 'A' + 1);
}

/* Takes what is as plain as the table's symbols, but needs a look at what is beside it. */
static ALWAYS_INLINE bool take_rare(const struct pen *pen, const char **at, const char *end,
                                    uint64_t count, struct symbol *out) {
    if (**at == '\n' || (**at == '\r' && end - *at > 1 && (*at)[1] == '\n')) {
        const char *next = *at + 1 + (**at == '\r');
        *out = next < end ? pen->symbols[(unsigned char)*next] : *out;
        *at = out->digit | out->cell ? next : *at;
        return out->digit | out->cell;
    }
    if (**at == '0') {
        *out = (struct symbol){.digit = -1};
        return count;
    }
    unsigned state = prefixed_state((struct span){*at, end});
    if (!state || state >= pen->states)
        return false;
    *out = (struct symbol){.cell = -1, .state = (uint8_t)state};
    ++*at;
    return true;
}

static void paint_strip(struct pen *pen, uint64_t length) {
    canvas_add_states(pen->canvas, pen->column * BITMAP_SIDE, pen->y, pen->strip, length);
}

static ALWAYS_INLINE void read_runs(struct pen *pen, struct span *text, bool has_states) {
    const char *at = text->at, *end = text->end;
    uint64_t cells = pen->cells, used = pen->used, count = pen->count;
    for (; at < end && count <= SHORT_RUN; at++) {
        struct symbol symbol = pen->symbols[(unsigned char)*at];
        if (!(symbol.digit | symbol.cell) && !take_rare(pen, &at, end, count, &symbol))
            break;
        uint64_t length = (count + !count) & (uint64_t)symbol.cell;
        if (has_states)
            memset(pen->strip + used, symbol.state, SHORT_RUN);
        else
            cells |= (((uint64_t)symbol.state << length) - symbol.state) << used;
        used += length;
        count = (count * 10 + symbol.value) & (uint64_t)symbol.digit;
        if (has_states && used >= STRIP_CELLS) {
            paint_strip(pen, STRIP_CELLS);
            memcpy(pen->strip, pen->strip + STRIP_CELLS, SHORT_RUN);
            pen->column += STRIP_CELLS / BITMAP_SIDE;
            used -= STRIP_CELLS;
        } else if (!has_states && used >= BITMAP_SIDE) {
            canvas_add_word(pen->canvas, pen->column++, pen->y, (uint32_t)cells);
            cells >>= BITMAP_SIDE;
            used -= BITMAP_SIDE;
        }
    }
    text->at = at;
    pen->cells = cells;
    pen->used = used;
    pen->count = count;
}

void pen_read_short_runs(struct pen *pen, struct span *text) {
    if (pen->states > 2)
        read_runs(pen, text, true);
    else
        read_runs(pen, text, false);
}

void pen_move_to(struct pen *pen, int64_t x, int64_t y) {
    if (pen->states > 2)
        paint_strip(pen, pen->used);
    else
        canvas_add_word(pen->canvas, pen->column, pen->y, (uint32_t)pen->cells);
    memset(pen->strip, 0, BITMAP_SIDE);
    pen->cells = 0;
    pen->column = x / BITMAP_SIDE;
    pen->used = (uint64_t)x % BITMAP_SIDE;
    pen->y = y;
}
