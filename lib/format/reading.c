#include "format/reading.h"

#include "format/formats.h"

#include <stdio.h>
#include <stdlib.h>

#define BYTES_BETWEEN_CHECKS 65536
/* A generation is the sum of a few counts at most. */
#define MAX_DIGITS 4000

uint64_t reading_line(const struct reading *reading, const char *at) {
    uint64_t number = 0;
    struct span text = reading->text, line;
    while (at && text.at <= at && span_next_line(&text, &line))
        number++;
    return number;
}

zoe_status reading_refuse_cell_count(const struct reading *reading, const char *at) {
    return REFUSE_RANGE(reading, at, "more live cells than the limit of %d; macrocell has no limit",
                        ZOE_MAX_LISTED_CELLS);
}

zoe_status reading_check(struct reading *reading, const char *at) {
    /* Either way, since some readers go over the text more than once. */
    if (labs(at - reading->checked_at) < BYTES_BETWEEN_CHECKS)
        return ZOE_OK;
    reading->checked_at = at;
    TRY(zoe_job_check(reading->job, reading->err));
    return tree_status(&reading->pattern->tree, reading->err);
}

/* Applies the caller's choice of rule or grid to the file's. */
static zoe_status set_rule(struct reading *reading, char *spelling, size_t size) {
    const char *wanted = reading->options.rule;
    if (wanted) {
        size_t kept = *wanted == ':' ? strcspn(spelling, ":") : 0;
        snprintf(spelling + kept, size - kept, "%s", wanted);
    }
    zoe_rule *rule = NULL;
    TRY(zoe_rule_parse(spelling, &rule, reading->err));
    zoe_pattern *pattern = reading->pattern;
    canvas_close(&reading->canvas);
    zoe_status status = pattern_set_rule(pattern, rule, reading->err);
    canvas_open(&reading->canvas, &pattern->tree, &pattern->cells);
    zoe_rule_free(rule);
    return status;
}

zoe_status reading_rule(struct reading *reading, struct span text) {
    char spelling[MAX_RULE_TEXT + 2];
    size_t length = 0;
    reading->rule_at = text.at;
    for (text = span_trimmed(text); !span_is_empty(text) && length + 1 < sizeof spelling;)
        spelling[length++] = (char)(span_skip_blank(&text) ? ' ' : *text.at++);
    spelling[length] = '\0';
    zoe_status status = length ? set_rule(reading, spelling, sizeof spelling) : ZOE_OK;
    if (status != ZOE_OK && reading->err)
        reading->err->line = reading_line(reading, reading->rule_at);
    return status;
}

bool skip_rule_mark(struct span *line) {
    struct span rest = *line;
    if (!span_skip(&rest, "#r") || !span_skip_blank(&rest) || life_is_coordinates(rest) ||
        span_is_empty(span_trimmed(rest)))
        return false;
    *line = rest;
    return true;
}

zoe_status reading_integer(struct reading *reading, struct span text, const char *what, mpz_t out) {
    struct span digits = text = span_trimmed(text);
    bool negative = span_skip(&digits, "-");
    if (span_is_empty(digits) || !span_only(digits, "0123456789"))
        return REFUSE(reading, text.at, "the %s \"%.*s\" is not a whole number", what, QUOTE(text));
    if (span_length(digits) > MAX_DIGITS)
        return REFUSE_RANGE(reading, text.at, "the %s is past the limit of %d digits", what,
                            MAX_DIGITS);
    char terminated[MAX_DIGITS + 1];
    snprintf(terminated, sizeof terminated, "%.*s", (int)span_length(digits), digits.at);
    mpz_set_str(out, terminated, 10);
    if (negative)
        mpz_neg(out, out);
    return ZOE_OK;
}

zoe_status reading_generation(struct reading *reading, struct span text) {
    return reading_integer(reading, text, "generation", reading->pattern->generation.value);
}

/* Control characters become spaces, so that the text is safe in any header and on a terminal. */
static void append(struct reading *reading, struct text *to, struct span text) {
    struct tree *tree = &reading->pattern->tree;
    size_t start = to->length;
    tree->failed |= !text_append(tree->ctx, to, text.at, span_length(text));
    unsigned char *bytes = to->bytes.data;
    for (size_t i = start; i < to->length; i++) {
        if (bytes[i] == 0xc2 && bytes[i + 1] >= 0x80 && bytes[i + 1] < 0xa0)
            bytes[i] = bytes[i + 1] = ' ';
        if ((bytes[i] < ' ' && bytes[i] != '\t') || bytes[i] == 0x7f)
            bytes[i] = ' ';
    }
}

void reading_comment(struct reading *reading, struct span text) {
    struct text *comments = &reading->pattern->credits.comments;
    struct tree *tree = &reading->pattern->tree;
    struct span trimmed = span_trimmed(text);
    append(reading, comments,
           span_is_empty(trimmed) ? trimmed : (struct span){text.at, trimmed.end});
    tree->failed |= !text_append(tree->ctx, comments, "\n", 1);
}

static void set_once(struct reading *reading, struct text *field, struct span text) {
    text = span_trimmed(text);
    if (!field->length)
        append(reading, field, text);
    else if (!span_is_empty(text))
        reading_comment(reading, text);
}

void reading_name(struct reading *reading, struct span text) {
    set_once(reading, &reading->pattern->credits.name, text);
}

void reading_author(struct reading *reading, struct span text) {
    set_once(reading, &reading->pattern->credits.author, text);
}

void reading_hash_line(struct reading *reading, struct span line) {
    span_skip(&line, "#");
    struct span rest = line, key = span_next_word(&rest);
    unsigned char letter = span_length(key) == 1 && key.at == line.at ? span_peek(key) : 0;
    if (letter == 'N') {
        reading_name(reading, rest);
    } else if (letter == 'O') {
        reading_author(reading, rest);
    } else {
        line = letter && strchr("CcD", letter) ? rest : line;
        span_skip_blank(&line);
        reading_comment(reading, line);
    }
}

bool starts_with_label(struct span comment) {
    span_skip_blanks(&comment);
    return span_starts(comment, NAME_LABEL) || span_starts(comment, AUTHOR_LABEL) ||
           span_starts(comment, GENERATION_LABEL);
}

void reading_labelled_comment(struct reading *reading, struct span text) {
    struct span rest = text;
    if (span_skip(&rest, NAME_LABEL)) {
        reading_name(reading, rest);
    } else if (span_skip(&rest, AUTHOR_LABEL)) {
        reading_author(reading, rest);
    } else if (!span_skip(&rest, GENERATION_LABEL) || reading_generation(reading, rest) != ZOE_OK) {
        /* A writer keeps a comment from passing for a label by putting a space first. */
        if (starts_with_label(text))
            span_skip_blank(&text);
        reading_comment(reading, text);
    }
}

bool is_code_fence(struct span line) {
    span_skip_indent(&line);
    line = span_trimmed(line);
    if (span_skip(&line, "```") || span_skip(&line, "~~~"))
        return span_length(line) < 16 && !span_has(line, "=$!");
    return (span_skip(&line, "[code]") || span_skip(&line, "[/code]") ||
            span_skip(&line, "Code: Select all")) &&
           span_is_empty(line);
}

/* Golly's placement of a pattern that has a size but no position. */
static void offset_by_size(struct reading *reading) {
    const struct grid *grid = &reading->pattern->rule->grid;
    bool fits = true;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        fits = fits && reading->size[axis] > 0 &&
               (!grid->size[axis] || reading->size[axis] <= grid->size[axis]);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        mpz_set_si(reading->offset[axis],
                   fits ? -(reading->size[axis] / 2) : grid_start(grid, axis));
}

static zoe_status place_cells(struct reading *reading) {
    zoe_pattern *pattern = reading->pattern;
    const struct grid *grid = &pattern->rule->grid;
    /* Golly reads "x = 0, y = 0" as the corner of the file's own grid, but that says nothing
     * about a grid that the caller chose. */
    bool has_size = reading->sized && (reading->size[AXIS_X] > 0 || !reading->options.rule);
    if (grid_is_bounded(grid) && !reading->positioned && has_size)
        offset_by_size(reading);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        mpz_add(pattern->cells.corner[axis], pattern->cells.corner[axis], reading->offset[axis]);
    TRY(pattern_measure(pattern, reading->err));

    /* A position that the file chose for its own grid is never changed. */
    bool may_move = !reading->positioned || reading->options.rule;
    for (int axis = AXIS_X; axis <= AXIS_Y && may_move; axis++) {
        bool could_fit = mpz_cmp_si(pattern->extent.size[axis].value, grid->size[axis]) <= 0;
        bool unplaced = !reading->positioned && !has_size && grid->size[axis];
        if (unplaced || (could_fit && !pattern_is_on_grid(pattern, axis)))
            pattern_centre(pattern, axis);
    }
    zoe_status status = pattern_fit_grid(pattern, reading->options.crop, reading->err);
    if (status == ZOE_E_RANGE && reading->err && !reading->options.rule)
        reading->err->line = reading_line(reading, reading->rule_at);
    return status;
}

zoe_status read_with(reader *read, const void *source, zoe_context *ctx, struct span text,
                     const zoe_read_options *options, zoe_job *job, zoe_pattern **out,
                     zoe_error *err) {
    struct reading reading = {.text = text, .job = job, .err = err, .checked_at = text.at};
    if (options)
        reading.options = *options;
    TRY(pattern_new(ctx, NULL, &reading.pattern, err));
    mpz_inits(reading.offset[AXIS_X], reading.offset[AXIS_Y], NULL);
    canvas_open(&reading.canvas, &reading.pattern->tree, &reading.pattern->cells);
    char spelling[MAX_RULE_TEXT + 2] = "Life";
    zoe_status status = set_rule(&reading, spelling, sizeof spelling);
    if (status == ZOE_OK)
        status = read(&reading, source);
    canvas_close(&reading.canvas);
    if (status == ZOE_OK)
        status = place_cells(&reading);
    mpz_clears(reading.offset[AXIS_X], reading.offset[AXIS_Y], NULL);
    return pattern_deliver(reading.pattern, status, out);
}
