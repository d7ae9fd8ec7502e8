/* The content decides which reader gets a text. */
#include "format/embedded.h"
#include "format/formats.h"

/* Of a title, as against a line of cells. */
#define LONGEST_WORD 20

static bool is_remark(struct span line) {
    return span_is_empty(line) || *line.at == '!' || is_code_fence(line) ||
           picture_is_cursor_move(line) ||
           (*line.at == '#' && !(picture_is_row(line) && span_has(line, ".")));
}

/* Capitals that could have been a title, had a header or other cells followed. */
static bool is_bare_states(const struct reading *reading, struct span line) {
    return span_has(line, "!") ? span_only(line, STATE_RUNS "bo$! \t")
                               : reading->pattern->rule->states > 2 && span_only(line, STATE_RUNS);
}

bool starts_pattern(struct span line) {
    span_skip(&line, "[code]");
    if (span_peek(line) == '#')
        return span_starts(line, "#Life 1.0") || span_starts(line, "#MCell");
    return span_starts(line, "[M2]") || span_starts(line, "!" NAME_LABEL) ||
           rle_find_header(line) || (rle_is_bare_data(line) && span_has(line, "$!")) ||
           apgcode_starts(line);
}

/* Stricter than picture_is_row, which a row of dashes or stars in prose would pass. */
static bool is_plainly_cells(struct span line) {
    return picture_is_row(line) && span_has(line, ".") && span_has(line, "Oo*");
}

zoe_status text_skip_rest(struct reading *reading, struct span text) {
    bool in_description = false; /* of a rule, which may quote patterns */
    for (struct span line;;) {
        TRY(reading_next_line(reading, &text, &line));
        if (!line.at)
            return ZOE_OK;
        span_skip_indent(&line);
        span_skip(&line, "[code]");
        in_description = (in_description || starts_rule(line)) && !starts_transitions(line);
        if (!in_description && (starts_pattern(line) || is_plainly_cells(line))) {
            reading_warn(reading, line.at, "another pattern starts here; only the first is read");
            return ZOE_OK;
        }
    }
}

/* What comes before the header of a format other than RLE, which has a preamble of its own. */
static zoe_status read_title(struct reading *reading, const char *end) {
    for (struct span text = {reading->text.at, end}, line; span_next_line(&text, &line);) {
        TRY(reading_check(reading, line.at));
        span_skip_indent(&line);
        if (starts_rule(line))
            break;
        if (skip_rule_mark(&line))
            TRY(reading_loose_rule(reading, line));
        else if (span_peek(line) == '#')
            reading_hash_line(reading, line);
        else if (!span_is_empty(line) && !is_code_fence(line))
            reading_comment(reading, line);
    }
    return ZOE_OK;
}

/* `first` is the first line that is no remark, and `start` is where the pattern does. */
static void check_title(struct reading *reading, struct span first, const char *start) {
    if (first.at && first.at < start &&
        (is_plainly_cells(first) || life_is_coordinates(first) || apgcode_starts(first)))
        reading_warn(reading, first.at,
                     "\"%.*s\" is read as a title of the later pattern, not as cells",
                     QUOTE(first));
}

/* For a file without any format's header. `first` is its first line that is no remark. */
static zoe_status read_headerless(struct reading *reading, struct span first, bool has_blocks) {
    if (!first.at)
        return span_is_empty(reading->text) ? FAIL(reading->err, ZOE_E_SYNTAX, "the file is empty")
                                            : picture_read(reading);
    if (starts_rule(first))
        return REFUSE(reading, first.at, "this is a rule, with no pattern; --rule takes its name");
    if (apgcode_starts(first)) {
        if (!span_only((struct span){first.end, reading->text.end}, " \t\r\n"))
            return REFUSE(reading, first.at, "a file holds one apgcode; give several as arguments");
        TRY(read_title(reading, first.at));
        return apgcode_read(reading, first);
    }
    if (life_is_coordinates(first) || (has_blocks && picture_is_row(first)))
        return life_read(reading, reading->text);
    if (picture_is_row(first))
        return picture_read(reading);
    if (rle_is_bare_data(first) || is_bare_states(reading, span_trimmed(first)))
        return rle_read(reading, first.at);
    return REFUSE(
        reading, first.at,
        "not a pattern: \"%.*s\" starts no RLE, macrocell, .cells, Life 1.0x or MCell file",
        QUOTE(first));
}

/* Whether a line could be the start of RLE that was wrapped before its first $. */
static bool is_runs(const struct reading *reading, struct span line) {
    line = span_trimmed(line);
    bool may_have_states = reading->pattern->rule->states > 2 || span_length(line) > LONGEST_WORD;
    if (may_have_states && span_only(line, STATE_RUNS))
        return true;
    bool counted = span_has(line, "0123456789") && span_has(line, "bo") && !span_has(line, " ");
    return span_only(line, counted ? "0123456789bo.Axyz" : "0123456789bo.A ");
}

/* A file that has lost its line ends would otherwise pass for an empty pattern. */
static zoe_status check_line_ends(const struct reading *reading, struct span header,
                                  struct span rest, const char *signs) {
    struct span after_mark = header;
    span_next_word(&after_mark);
    if (span_starts(header, "#Life"))
        span_next_word(&after_mark); /* the version */
    if (!span_has(after_mark, signs))
        return ZOE_OK;
    for (struct span line; span_next_line(&rest, &line);)
        if (!span_is_empty(span_trimmed(line)) && !is_code_fence(line))
            return ZOE_OK;
    return REFUSE(reading, header.at,
                  "\"%.*s\" is all on one line, but the format needs its line ends", QUOTE(header));
}

zoe_status text_read(struct reading *reading, const void *source) {
    (void)source;
    struct span text = reading->text, line, first = {0};
    const char *runs = NULL; /* the start of the lines just before, if they could be RLE */
    bool has_blocks = false;
    while (span_next_line(&text, &line)) {
        TRY(reading_check(reading, line.at));
        /* A header must be all in the window, with any lines that it is wrapped over. */
        if (text.at - reading->text.at > reading->text.end - text.at)
            TRY(reading_need_whole(reading));
        span_skip_indent(&line);
        span_skip(&line, "[code]");
        if (span_starts(line, "[M2]")) {
            TRY(check_line_ends(reading, line, text, "#$"));
            check_title(reading, first, line.at);
            TRY(read_title(reading, line.at));
            return macrocell_read(reading, text);
        }
        if (span_starts(line, "#Life 1.0")) {
            TRY(check_line_ends(reading, line, text, "#*0123456789"));
            check_title(reading, first, line.at);
            TRY(read_title(reading, line.at));
            return life_read(reading, text);
        }
        if (span_starts(line, "#MCell")) {
            TRY(reading_need_whole(reading));
            TRY(check_line_ends(reading, line, text, "#"));
            check_title(reading, first, line.at);
            TRY(read_title(reading, line.at));
            return mcell_read(reading, text);
        }
        has_blocks = has_blocks || life_skip_block_mark(&(struct span){line.at, line.end});
        if (is_remark(line))
            continue;
        const char *header = rle_find_header(line);
        first = first.at ? first : line;
        if (header || (rle_is_bare_data(line) && span_has(line, "$!"))) {
            const char *start = header ? header : runs ? runs : line.at;
            check_title(reading, first, start);
            return rle_read(reading, start);
        }
        runs = !is_runs(reading, line) ? NULL : runs ? runs : line.at;
    }
    return read_headerless(reading, first, has_blocks);
}
