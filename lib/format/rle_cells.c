/* Reading RLE's runs of cells. */
#include "format/rle_cells.h"

#include <inttypes.h>

/* Runs up to this long take the fast path. */
#define SHORT_RUN 32
/* Runs from this long are painted last, so that too many cells are refused at once. */
#define LONG_RUN 1024
/* Leaves room for all the short runs that a file can hold. */
#define MAX_COORDINATE (INT64_MAX - (INT64_C(1) << 40))

struct long_run {
    int64_t x, y, length;
};

struct runs {
    struct reading *reading;
    struct span text;
    int64_t column, y; /* the bitmap column being filled, and the row */
    uint64_t cells;    /* of that column and the next, not yet painted */
    uint64_t used;     /* how many of them are decided */
    uint64_t count;    /* the digits so far */
    int64_t widest;
    int64_t counted_cells; /* in runs that were not short */
    struct buffer long_runs;
    size_t long_run_count;
    const char *odd_letter;    /* the first that is neither b nor o */
    const char *checked_until; /* for being prose */
    bool ended;
};

/* Masks, for the fast path. A symbol that has none takes the slow one. */
struct symbol {
    int8_t digit, cell, alive, value;
};
#define DIGIT(n) ['0' + (n)] = {.digit = -1, .value = (n)}
static const struct symbol symbols[256] = {
    DIGIT(1),
    DIGIT(2),
    DIGIT(3),
    DIGIT(4),
    DIGIT(5),
    DIGIT(6),
    DIGIT(7),
    DIGIT(8),
    DIGIT(9),
    ['b'] = {.cell = -1},
    ['.'] = {.cell = -1},
    ['o'] = {.cell = -1, .alive = -1},
    ['A'] = {.cell = -1, .alive = -1},
};

/* In a soup, what comes next is unpredictable, so digits and cells take the same steps. */
static void read_short_runs(struct runs *runs) {
    const char *at = runs->text.at, *end = runs->text.end;
    uint64_t cells = runs->cells, used = runs->used, count = runs->count;
    for (; at < end && count <= SHORT_RUN; at++) {
        struct symbol symbol = symbols[(unsigned char)*at];
        if (!(symbol.digit | symbol.cell))
            break;
        uint64_t length = (count + !count) & (uint64_t)symbol.cell;
        cells |= (((UINT64_C(1) << length) - 1) & (uint64_t)symbol.alive) << used;
        used += length;
        count = (count * 10 + (uint64_t)symbol.value) & (uint64_t)symbol.digit;
        if (used >= BITMAP_SIDE) {
            canvas_add_word(&runs->reading->canvas, runs->column++, runs->y, (uint32_t)cells);
            cells >>= BITMAP_SIDE;
            used -= BITMAP_SIDE;
        }
    }
    runs->text.at = at;
    runs->cells = cells;
    runs->used = used;
    runs->count = count;
}

static int64_t next_x(const struct runs *runs) {
    return runs->column * BITMAP_SIDE + (int64_t)runs->used;
}

static void move_to(struct runs *runs, int64_t x, int64_t y) {
    canvas_add_word(&runs->reading->canvas, runs->column, runs->y, (uint32_t)runs->cells);
    runs->widest = MAX(runs->widest, next_x(runs));
    runs->cells = 0;
    runs->column = x / BITMAP_SIDE;
    runs->used = (uint64_t)x % BITMAP_SIDE;
    runs->y = y;
}

static zoe_status refuse_overflow(const struct runs *runs) {
    return REFUSE_RANGE(runs->reading, runs->text.at, "a count goes past 64-bit coordinates");
}

static zoe_status read_count(struct runs *runs) {
    const char *start = runs->text.at;
    for (; is_digit(span_peek(runs->text)); runs->text.at++) {
        if (runs->count > MAX_COORDINATE / 10)
            return refuse_overflow(runs);
        runs->count = runs->count * 10 + (uint64_t)(*runs->text.at - '0');
    }
    return runs->count ? ZOE_OK : REFUSE(runs->reading, start, "a run has a count of 0");
}

static zoe_status paint_run(struct runs *runs, int64_t x, int64_t length) {
    struct reading *reading = runs->reading;
    if (length > ZOE_MAX_LISTED_CELLS - runs->counted_cells)
        return reading_refuse_cell_count(reading, runs->text.at);
    runs->counted_cells += length;
    if (length < LONG_RUN) {
        canvas_add_run(&reading->canvas, x, runs->y, length, 1);
        return ZOE_OK;
    }
    size_t size = (runs->long_run_count + 1) * sizeof(struct long_run);
    if (!buffer_reserve(reading->pattern->tree.ctx, &runs->long_runs, size))
        return FAIL_MEMORY(reading->err);
    ((struct long_run *)runs->long_runs.data)[runs->long_run_count++] =
        (struct long_run){x, runs->y, length};
    return ZOE_OK;
}

/* `symbol` is '$', 'b' or 'o'. */
static zoe_status read_run(struct runs *runs, char symbol) {
    uint64_t length = MAX(runs->count, 1);
    int64_t x = next_x(runs), from = symbol == '$' ? runs->y : x;
    if (length + (uint64_t)from > MAX_COORDINATE)
        return refuse_overflow(runs);
    if (symbol == 'o')
        TRY(paint_run(runs, x, (int64_t)length));
    int64_t to = from + (int64_t)length;
    move_to(runs, symbol == '$' ? 0 : to, symbol == '$' ? to : runs->y);
    runs->count = 0;
    runs->text.at++;
    return ZOE_OK;
}

static struct span rest_of_line(struct span text) {
    struct span line = text;
    span_next_line(&text, &line);
    return line;
}

static zoe_status refuse_prose(const struct runs *runs, const char *at) {
    struct span line = rest_of_line((struct span){at, runs->text.end});
    return REFUSE(runs->reading, at, "\"%.*s\" is not cells; is the pattern's final ! missing?",
                  QUOTE(line));
}

/* Old files mark some live cells with other letters. Words are told from those by their spaces. */
static zoe_status read_odd_letter(struct runs *runs) {
    const char *at = runs->text.at;
    runs->odd_letter = runs->odd_letter ? runs->odd_letter : at;
    if (at >= runs->checked_until) {
        struct span line = rest_of_line(runs->text);
        const char *end = memchr(at, '!', span_length(line));
        runs->checked_until = line.end = end ? end : line.end;
        if (span_has(span_trimmed(line), " "))
            return refuse_prose(runs, at);
    }
    return read_run(runs, 'o');
}

static zoe_status read_letter(struct runs *runs) {
    const char *at = runs->text.at;
    int next = span_peek((struct span){at + 1, runs->text.end});
    bool is_prefix = *at >= 'p' && *at <= 'y' && next >= 'A' && next <= 'X';
    if (*at >= 'a' && !is_prefix)
        return read_odd_letter(runs);
    if (*at > 'X' && !is_prefix)
        return refuse_prose(runs, at);
    if (!is_prefix && next >= 'a' && next <= 'z' && next != 'b' && next != 'o')
        return refuse_prose(runs, at);
    int state = is_prefix ? (*at - 'o') * 24 + next - 'A' + 1 : *at - 'A' + 1;
    return REFUSE(runs->reading, at, "\"%.*s\" is state %d, but the rule %s has only 0 and 1",
                  1 + is_prefix, at, state, runs->reading->pattern->rule->name);
}

/* Skips blanks and line ends, between which a count may stand apart from its cell. */
static zoe_status read_gap(struct runs *runs) {
    struct span *text = &runs->text;
    const char *start = text->at;
    span_skip_blanks(text);
    if (text->at != start && runs->count && is_digit(span_peek(*text)))
        return REFUSE(runs->reading, start, "a space splits a count");
    while (is_line_end(span_peek(*text))) {
        text->at++;
        span_skip_indent(text);
    }
    return ZOE_OK;
}

/* Comments, LifeViewer's scripts and the end of a post's code block may come among the cells. */
static zoe_status read_aside(struct runs *runs) {
    struct span line = rest_of_line(runs->text), word = line;
    if (span_starts(line, "[/code]") || is_code_fence(line)) {
        runs->text.at = runs->text.end;
        return ZOE_OK;
    }
    const char *script_end =
        span_starts(line, "[[") ? memmem(line.at, span_length(line), "]]", 2) : NULL;
    if (script_end) {
        line.end = script_end + strlen("]]");
        reading_comment(runs->reading, line);
    } else if (*line.at == '#') {
        reading_hash_line(runs->reading, line);
    } else {
        word = span_next_word(&word);
        return REFUSE(runs->reading, line.at,
                      "\"%.*s\" is not RLE, which has counts, b, o, $ and !", QUOTE(word));
    }
    runs->text.at = line.end;
    return ZOE_OK;
}

static zoe_status read_other_symbol(struct runs *runs) {
    struct span after = runs->text;
    unsigned char c = span_peek(after);
    if (is_line_end(c) || span_skip_blank(&after))
        return read_gap(runs);
    if (is_digit(c))
        return read_count(runs);
    if (c == '$' || symbols[c].cell)
        return read_run(runs, (char)(c == '$' ? '$' : symbols[c].alive ? 'o' : 'b'));
    if (c == '!') {
        runs->ended = true;
        runs->text.at++;
        return ZOE_OK;
    }
    return is_letter(c) ? read_letter(runs) : read_aside(runs);
}

/* The final ! is optional, so other signs must show a file that is cut short or runs into text. */
static zoe_status check_ending(const struct runs *runs) {
    const struct reading *reading = runs->reading;
    int64_t width = reading->size[AXIS_X], height = reading->size[AXIS_Y];
    if (runs->odd_letter && (!runs->ended || (width > 0 && runs->widest > width)))
        return refuse_prose(runs, runs->odd_letter);
    if (runs->ended)
        return ZOE_OK;
    if (runs->count)
        return REFUSE(reading, runs->text.end, "the file ends after a count; is it cut short?");
    int64_t rows = runs->y + (next_x(runs) > 0);
    if (rows < height)
        return REFUSE(reading, runs->text.end,
                      "the file ends without a ! after %" PRId64 " of its %" PRId64
                      " rows; is it cut short?",
                      rows, height);
    return ZOE_OK;
}

static zoe_status read_all_runs(struct runs *runs) {
    struct reading *reading = runs->reading;
    for (read_short_runs(runs); !span_is_empty(runs->text); read_short_runs(runs)) {
        TRY(read_other_symbol(runs));
        TRY(reading_check(reading, runs->text.at));
        if (runs->ended)
            break;
    }
    move_to(runs, next_x(runs), runs->y);
    TRY(check_ending(runs));
    const int64_t piece = INT64_C(1) << 20;
    for (size_t i = 0; i < runs->long_run_count; i++) {
        struct long_run run = ((struct long_run *)runs->long_runs.data)[i];
        for (int64_t done = 0; done < run.length; done += piece) {
            canvas_add_run(&reading->canvas, run.x + done, run.y, MIN(run.length - done, piece), 1);
            TRY(zoe_job_check(reading->job, reading->err));
        }
    }
    return ZOE_OK;
}

zoe_status rle_read_cells(struct reading *reading, struct span *text) {
    struct runs runs = {.reading = reading, .text = *text, .checked_until = text->at};
    zoe_status status = read_all_runs(&runs);
    buffer_free(reading->pattern->tree.ctx, &runs.long_runs);
    *text = runs.text;
    return status;
}
