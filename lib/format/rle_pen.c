#include "format/rle_pen.h"

#include "format/formats.h"

/* In characters: how many are measured at once, and how many are read singly before that is tried.
 */
#define BLOCK 64
#define FEWEST_SINGLY 7
#define MOST_SINGLY 127

void pen_open(struct pen *pen, struct tree *tree, unsigned states) {
    *pen = (struct pen){.bands.tree = tree, .states = states, .singly = FEWEST_SINGLY};
    struct symbol *symbols = pen->symbols;
    for (uint8_t digit = 0; digit <= 9; digit++)
        symbols['0' + digit] = (struct symbol){!digit, PLAIN_GAP, .times = 10, .value = digit};
    for (unsigned state = 1; state < MIN(states, STATE_LETTERS + 1); state++) {
        symbols['A' + state - 1] = (struct symbol){0, SHORT_RUN + 1, .paints = -1, (uint8_t)state};
        memset(symbols['A' + state - 1].fill, (int)state, sizeof symbols->fill);
    }
    symbols['o'] = symbols['A'];
    symbols['b'] = symbols['.'] = (struct symbol){0, PLAIN_GAP, .paints = -1};
    symbols['\n'] = symbols['\r'] = (struct symbol){0, PLAIN_GAP, .times = 1};
}

static ALWAYS_INLINE void paint_words(struct pen *pen, size_t count, unsigned planes) {
    /* Which are empty cannot be predicted, so they are sorted out without a branch. */
    uint64_t in_use = 0;
    for (size_t i = count; i--;) {
        uint64_t words[BITMAP_SIDE / 8];
        memcpy(words, pen->strip + i * BITMAP_SIDE, sizeof words);
        in_use = in_use * 2 + ((words[0] | words[1] | words[2] | words[3]) != 0);
    }
    for (; in_use; in_use &= in_use - 1) {
        size_t i = (size_t)lowest_bit(in_use);
        struct bitmap *leaf = bands_find(&pen->bands, pen->column + (int64_t)i, pen->y);
        for (unsigned plane = 0; leaf && plane < planes; plane++)
            bitmap_add_row(
                leaf + plane, (unsigned)pen->y % BITMAP_SIDE,
                (uint32_t)plane_of_states(pen->strip + i * BITMAP_SIDE, BITMAP_SIDE, plane));
    }
}

/* Paints the leaves' rows that are decided, and moves the strip on to the next. The last run began
 * at `last_start`, and nothing is written beyond its first cells. */
static void paint_strip(struct pen *pen, uint64_t last_start) {
    size_t written = howmany(last_start + SHORT_RUN, BITMAP_SIDE),
           decided = pen->used / BITMAP_SIDE;
    if (pen->states > 2)
        paint_words(pen, MIN(written, decided), tree_planes(pen->bands.tree));
    else
        paint_words(pen, MIN(written, decided), 1);
    uint8_t rest[BITMAP_SIDE] = {0};
    if (decided < written)
        memcpy(rest, pen->strip + decided * BITMAP_SIDE, sizeof rest);
    memset(pen->strip, 0, written * BITMAP_SIDE);
    memcpy(pen->strip, rest, sizeof rest);
    pen->column += (int64_t)decided;
    pen->used %= BITMAP_SIDE;
}

/* A live run is short. Whatever its length, a run fills the strip on, for the next to cover.
 * Takes and returns `used`, which can then stay in a register. */
static ALWAYS_INLINE uint64_t add_run(struct pen *pen, uint64_t used, uint64_t length,
                                      const uint8_t fill[SHORT_RUN / 2]) {
    uint8_t cells[SHORT_RUN / 2];
    memcpy(cells, fill, sizeof cells);
    memcpy(pen->strip + used, cells, sizeof cells);
    memcpy(pen->strip + used + sizeof cells, cells, sizeof cells);
    if (__builtin_expect(used + length < STRIP_CELLS, true))
        return used + length;
    pen->used = used + length;
    paint_strip(pen, used);
    return pen->used;
}

/* In a soup, what comes next is unpredictable, so no branch depends on it. Stops at `end`, or at
 * a character that is not plain. */
static const char *read_characters(struct pen *pen, const char *at, const char *end) {
    uint64_t used = pen->used, count = pen->count;
    for (; at < end; at++) {
        const struct symbol *symbol = &pen->symbols[(unsigned char)*at];
        if (count - symbol->least >= symbol->choices)
            break;
        used = add_run(pen, used, (count + !count) & (uint64_t)symbol->paints, symbol->fill);
        count = count * symbol->times + symbol->value;
    }
    pen->used = used;
    pen->count = count;
    return at;
}

typedef uint8_t characters __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t lengths_of_runs __attribute__((vector_size(32), aligned(2), may_alias));

/* Finds which characters end runs, and those runs' lengths. It leaves out all from the first
 * that needs more care. */
static ALWAYS_INLINE uint64_t measure_runs(const char *text, uint8_t letters,
                                           uint16_t lengths[BLOCK]) {
    uint8_t ends_run[BLOCK], is_usual[BLOCK];
    for (size_t i = 0; i < BLOCK; i += sizeof(characters)) {
        characters c = *(const characters *)(text + i),
                   ones = *(const characters *)(text + i - 1) - '0',
                   tens = *(const characters *)(text + i - 2) - '0',
                   hundreds = *(const characters *)(text + i - 3) - '0';
        characters has_ones = (characters)(ones < 10),
                   has_tens = has_ones & (characters)(tens < 10),
                   has_hundreds = has_tens & (characters)(hundreds < 10);
        characters rest = (ones & has_ones) + (tens & has_tens) * 10 + (1 & ~has_ones);
        *(lengths_of_runs *)(lengths + i) =
            __builtin_convertvector(rest, lengths_of_runs) +
            __builtin_convertvector(hundreds & has_hundreds, lengths_of_runs) * 100;
        characters is_short_and_live =
            (characters)(((c == 'o') | (c - 'A' < letters)) & (rest <= SHORT_RUN)) & ~has_hundreds;
        characters is_run = (characters)((c == 'b') | (c == '.')) | is_short_and_live;
        characters in_count =
            ((characters)(c - '1' < 9) | ((characters)(c == '0') & has_ones)) & ~has_hundreds;
        characters ends_line = (characters)((c == '\n') | (c == '\r')) & ~has_ones;
        *(characters *)(ends_run + i) = is_run;
        *(characters *)(is_usual + i) = is_run | in_count | ends_line;
    }
    uint64_t usual = plane_of_states(is_usual, BLOCK, 7);
    return plane_of_states(ends_run, BLOCK, 7) & usual & ~(usual + 1);
}

/* Goes a run at a time, for as long as that pays. No count is pending at `at`, and the three
 * characters before it can be read. */
static const char *read_blocks(struct pen *pen, const char *at, const char *end) {
    uint8_t letters = (uint8_t)MIN(pen->states - 1, STATE_LETTERS);
    uint64_t used = pen->used;
    for (size_t taken = BLOCK; taken > BLOCK / 2 && end - at >= BLOCK; at += taken) {
        uint16_t lengths[BLOCK];
        uint64_t runs = measure_runs(at, letters, lengths);
        taken = runs ? (size_t)highest_bit(runs) + 1 : 0;
        for (; runs; runs &= runs - 1) {
            size_t i = (size_t)lowest_bit(runs);
            used = add_run(pen, used, lengths[i], pen->symbols[(unsigned char)at[i]].fill);
        }
    }
    pen->used = used;
    return at;
}

void pen_read_plain(struct pen *pen, struct span *text) {
    while (!span_is_empty(*text)) {
        const char *stop = text->at + MIN(span_length(*text), pen->singly);
        text->at = read_characters(pen, text->at, stop);
        if (text->at < stop)
            return;
        if (pen->count)
            continue;
        text->at = read_blocks(pen, stop, text->end);
        /* Where gaps are too wide for blocks, they are tried less and less often. */
        pen->singly = text->at - stop > BLOCK / 2 ? FEWEST_SINGLY
                                                  : MIN(pen->singly + FEWEST_SINGLY, MOST_SINGLY);
    }
}

void pen_add_run(struct pen *pen, uint64_t length, unsigned state) {
    uint8_t fill[SHORT_RUN / 2];
    memset(fill, (int)state, sizeof fill);
    for (uint64_t piece = 0; length; length -= piece) {
        piece = state ? MIN(length, SHORT_RUN) : length;
        pen->used = add_run(pen, pen->used, piece, fill);
    }
}

void pen_end_rows(struct pen *pen, int64_t count) {
    pen->widest = MAX(pen->widest, pen_x(pen));
    pen_add_run(pen, STRIP_CELLS, 0);
    pen->used = 0;
    pen->column = 0;
    pen->y += count;
}

void pen_close(struct pen *pen, struct patch *out) {
    pen_end_rows(pen, 0);
    bands_close(&pen->bands, out);
}
