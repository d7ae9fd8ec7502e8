/* Reading RLE's runs of cells. */
#include "format/rle_cells.h"

#include "format/embedded.h"
#include "format/formats.h"
#include "format/rle_pen.h"

#include <inttypes.h>

/* Runs from this long are painted last, so that too many cells are refused at once. */
#define LONG_RUN 1024
/* Leaves room for all the plain runs that a file can hold. */
#define MAX_COORDINATE (INT64_MAX - (INT64_C(1) << 53))
/* The most text that is read between looks at the job. */
#define PLAIN_BATCH 65536

struct long_run {
    int64_t x, y, length;
    unsigned state;
};

struct runs {
    struct reading *reading;
    struct span text;
    struct pen pen;
    int64_t counted_cells; /* in runs that were not short */
    struct buffer long_runs;
    size_t long_run_count;
    zoe_error odd_letter; /* what is wrong with the first that names no state, if it is prose */
    const char *checked_until; /* for being prose */
    bool ended, fenced;
};

static zoe_status refuse_overflow(const struct runs *runs) {
    return REFUSE_RANGE(runs->reading, runs->text.at, "a count goes past 64-bit coordinates");
}

static zoe_status read_count(struct runs *runs) {
    const char *start = runs->text.at;
    for (; is_digit(span_peek(runs->text)); runs->text.at++) {
        if (runs->pen.count > MAX_COORDINATE / 10)
            return refuse_overflow(runs);
        runs->pen.count = runs->pen.count * 10 + (uint64_t)(*runs->text.at - '0');
    }
    /* Zeros may lead a count that goes on in the next line. */
    struct span after = runs->text;
    span_skip_blanks(&after);
    if (!runs->pen.count && is_line_end(span_peek(after)))
        runs->text = after;
    while (!runs->pen.count && is_line_end(span_peek(runs->text))) {
        if (++runs->text.at == runs->text.end) {
            TRY(reading_refill(runs->reading, &runs->text));
            start = runs->checked_until = runs->text.at;
        }
        span_skip_indent(&runs->text);
    }
    return runs->pen.count || is_digit(span_peek(runs->text))
               ? ZOE_OK
               : REFUSE(runs->reading, start, "a run has a count of 0");
}

static zoe_status paint_run(struct runs *runs, int64_t length, unsigned state) {
    struct reading *reading = runs->reading;
    if (length > ZOE_MAX_LISTED_CELLS - runs->counted_cells)
        return reading_refuse_cell_count(reading, runs->text.at);
    runs->counted_cells += length;
    if (length < LONG_RUN) {
        pen_add_run(&runs->pen, (uint64_t)length, state);
        return ZOE_OK;
    }
    size_t size = (runs->long_run_count + 1) * sizeof(struct long_run);
    if (!buffer_reserve(reading->pattern->tree.ctx, &runs->long_runs, size))
        return FAIL_MEMORY(reading->err);
    ((struct long_run *)runs->long_runs.data)[runs->long_run_count++] =
        (struct long_run){pen_x(&runs->pen), runs->pen.y, length, state};
    pen_add_run(&runs->pen, (uint64_t)length, 0);
    return ZOE_OK;
}

/* Takes a symbol of that many characters. */
static zoe_status read_run(struct runs *runs, int characters, unsigned state) {
    uint64_t length = MAX(runs->pen.count, 1);
    bool ends_row = *runs->text.at == '$';
    if (length + (uint64_t)(ends_row ? runs->pen.y : pen_x(&runs->pen)) > MAX_COORDINATE)
        return refuse_overflow(runs);
    if (ends_row) {
        pen_end_rows(&runs->pen, (int64_t)length);
    } else if (state) {
        TRY(reading_check_state(runs->reading, runs->text.at, state));
        TRY(paint_run(runs, (int64_t)length, state));
    } else {
        pen_add_run(&runs->pen, length, 0);
    }
    runs->pen.count = 0;
    runs->text.at += characters;
    return ZOE_OK;
}

static struct span rest_of_line(struct span text) {
    struct span line = text;
    span_next_line(&text, &line);
    return line;
}

static zoe_status refuse_prose(const struct runs *runs, zoe_error *err) {
    struct span line = rest_of_line(runs->text);
    return FAIL_AT(err, ZOE_E_SYNTAX, reading_line(runs->reading, line.at),
                   "\"%.*s\" is not cells; is the pattern's final ! missing?", QUOTE(line));
}

/* Old files mark some live cells with other letters. Words are told from those by their spaces. */
static zoe_status read_odd_letter(struct runs *runs) {
    const char *at = runs->text.at;
    if (!runs->odd_letter.status)
        refuse_prose(runs, &runs->odd_letter);
    if (at >= runs->checked_until) {
        struct span line = rest_of_line(runs->text);
        const char *end = memchr(at, '!', span_length(line));
        runs->checked_until = line.end = end ? end : line.end;
        if (span_has(span_trimmed(line), " "))
            return refuse_prose(runs, runs->reading->err);
    }
    return read_run(runs, 1, 1);
}

static zoe_status read_letter(struct runs *runs) {
    const char *at = runs->text.at;
    int next = span_peek((struct span){at + 1, runs->text.end});
    if (*at >= 'p' && *at <= 'y' && next >= 'A' && next <= 'X')
        return read_run(runs, 2, (unsigned)((*at - 'o') * STATE_LETTERS + next - 'A' + 1));
    /* In a rule that has such states, this is one that a line end or a space has split. */
    if (*at >= 'p' && *at <= 'y' && runs->pen.states > (unsigned)(*at - 'o') * STATE_LETTERS + 1)
        return REFUSE(runs->reading, at, "\"%c\" is half a state, and needs a capital after it",
                      *at);
    if (*at >= 'a')
        return read_odd_letter(runs);
    if (*at > 'X' || (next >= 'a' && next <= 'z' && next != 'b' && next != 'o'))
        return refuse_prose(runs, runs->reading->err);
    return read_run(runs, 1, (unsigned)(*at - 'A' + 1));
}

/* Skips blanks and line ends, between which a count may stand apart from its cell. */
static zoe_status read_gap(struct runs *runs) {
    struct span *text = &runs->text;
    const char *start = text->at;
    span_skip_blanks(text);
    if (text->at != start && runs->pen.count && is_digit(span_peek(*text)))
        return REFUSE(runs->reading, start, "a space splits a count");
    while (is_line_end(span_peek(*text))) {
        text->at++;
        span_skip_indent(text);
    }
    return ZOE_OK;
}

void rle_late_hash_line(struct reading *reading, struct span line) {
    if (span_starts(line, "#CXRLE") || skip_rule_mark(&(struct span){line.at, line.end}))
        reading_warn(reading, line.at, "\"%.*s\" comes after the header, so it is only a comment",
                     QUOTE(line));
    reading_hash_line(reading, line);
}

/* Comments, LifeViewer's scripts and the end of a post's code block may come among the cells. */
static zoe_status read_aside(struct runs *runs) {
    struct span line = rest_of_line(runs->text), word = line;
    if (span_starts(line, "[/code]") || is_code_fence(line) || starts_rule(line)) {
        runs->fenced = true;
        return ZOE_OK;
    }
    const char *script_end =
        span_starts(line, "[[") ? memmem(line.at, span_length(line), "]]", 2) : NULL;
    if (script_end) {
        line.end = script_end + strlen("]]");
        reading_comment(runs->reading, line);
    } else if (*line.at == '#') {
        rle_late_hash_line(runs->reading, line);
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
    if (c == '$' || runs->pen.symbols[c].paints)
        return read_run(runs, 1, runs->pen.symbols[c].state);
    if (is_letter(c))
        return read_letter(runs);
    if (is_digit(c))
        return read_count(runs);
    if (after.at == runs->reading->text.at || is_line_end(after.at[-1]))
        span_skip_indent(&runs->text);
    if (runs->text.at > after.at)
        return ZOE_OK;
    if (is_line_end(c) || span_skip_blank(&after))
        return read_gap(runs);
    if (c == '!') {
        if (runs->pen.count)
            reading_warn(runs->reading, after.at, "the count before the ! has no cell after it");
        runs->ended = true;
        runs->text.at++;
        return ZOE_OK;
    }
    return read_aside(runs);
}

/* The final ! is optional, so other signs must show a file that is cut short or runs into text. */
static zoe_status check_ending(const struct runs *runs) {
    const struct reading *reading = runs->reading;
    int64_t width = reading->size[AXIS_X], height = reading->size[AXIS_Y];
    if (runs->odd_letter.status &&
        (!runs->ended || (width > 0 && MAX(runs->pen.widest, pen_x(&runs->pen)) > width)))
        return FAIL_AT(reading->err, ZOE_E_SYNTAX, runs->odd_letter.line, "%s",
                       runs->odd_letter.message);
    if (runs->ended)
        return ZOE_OK;
    if (runs->pen.count)
        return REFUSE(reading, runs->text.end, "the file ends after a count; is it cut short?");
    int64_t rows = runs->pen.y + (pen_x(&runs->pen) > 0);
    if (rows < height)
        return REFUSE(reading, runs->text.end,
                      "the file ends without a ! after %" PRId64 " of its %" PRId64
                      " rows; is it cut short?",
                      rows, height);
    return ZOE_OK;
}

static zoe_status read_all_runs(struct runs *runs) {
    struct reading *reading = runs->reading;
    while (!runs->ended && !runs->fenced) {
        struct span batch = runs->text;
        batch.end = batch.at + MIN(span_length(batch), PLAIN_BATCH);
        pen_read_plain(&runs->pen, &batch);
        runs->text.at = batch.at;
        if (!span_is_empty(runs->text)) {
            TRY(read_other_symbol(runs));
            TRY(reading_check(reading, runs->text.at));
            continue;
        }
        TRY(reading_refill(reading, &runs->text));
        if (span_is_empty(runs->text))
            break;
        runs->checked_until = runs->text.at;
    }
    return check_ending(runs);
}

static zoe_status paint_long_runs(const struct runs *runs) {
    struct reading *reading = runs->reading;
    for (size_t i = 0; i < runs->long_run_count; i++) {
        struct long_run run = ((struct long_run *)runs->long_runs.data)[i];
        TRY(zoe_job_check(reading->job, reading->err));
        TRY(reading_paint_run(reading, run.x, run.y, run.length, run.state));
    }
    return ZOE_OK;
}

zoe_status rle_read_cells(struct reading *reading, struct span *text, bool *fenced) {
    struct runs runs = {.reading = reading, .text = *text, .checked_until = text->at};
    zoe_pattern *pattern = reading->pattern;
    pen_open(&runs.pen, &pattern->tree, pattern->rule->states);
    zoe_status status = read_all_runs(&runs);
    pen_close(&runs.pen, &pattern->cells);
    if (status == ZOE_OK)
        status = paint_long_runs(&runs);
    buffer_free(reading->pattern->tree.ctx, &runs.long_runs);
    *text = runs.text;
    *fenced = runs.fenced;
    return status;
}
