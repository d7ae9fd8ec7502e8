/* Reading an apgcode: strips of five rows, with a base-32 digit for each column. */
#include "format/formats.h"

#include <inttypes.h>
#include <zoe/apgcode.h>

#define STRIP_ROWS 5

static bool skip_prefix(struct span *text, const char *letters, int64_t *number) {
    struct span rest = *text;
    if (!span_skip(&rest, letters) || !is_digit(span_peek(rest)) ||
        span_number(&rest, number) != NUMBER_OK || !span_skip(&rest, "_"))
        return false;
    *text = rest;
    return true;
}

bool apgcode_starts(struct span code) {
    int64_t number = 0;
    return !span_has(code, "./") &&
           (skip_prefix(&code, "xs", &number) || skip_prefix(&code, "xp", &number) ||
            skip_prefix(&code, "xq", &number) || skip_prefix(&code, "yl", &number) ||
            span_starts(code, "ov_") || span_starts(code, "zz_"));
}

bool zoe_is_apgcode(const char *text) { return apgcode_starts(span_of(text)); }

static int digit_value(int c) {
    return is_digit(c) ? c - '0' : is_letter(c) ? (c | 0x20) - 'a' + 10 : -1;
}

zoe_status apgcode_read(struct reading *reading, struct span code) {
    struct span whole = code = span_trimmed(code);
    int64_t stated = 0, population = 0, x = 0, y = 0;
    bool is_still = skip_prefix(&code, "xs", &stated);
    if ((!is_still && !skip_prefix(&code, "xp", &stated) && !skip_prefix(&code, "xq", &stated)) ||
        span_is_empty(code))
        return REFUSE(reading, NULL, "only an xs, xp or xq apgcode spells out its cells");
    for (; !span_is_empty(code); code.at++) {
        int value = digit_value(*code.at);
        if (value < 0)
            return REFUSE(reading, NULL, "\"%.*s\" is not part of a two-state apgcode",
                          QUOTE(code));
        if (value == digit_value('z')) {
            x = 0;
            y += STRIP_ROWS;
        } else if (value == digit_value('y')) {
            code.at++;
            if (digit_value(span_peek(code)) < 0)
                return REFUSE(reading, NULL, "a y in an apgcode needs a count after it");
            x += 4 + digit_value(*code.at);
        } else if (value >= digit_value('w')) {
            x += 2 + value - digit_value('w');
        } else {
            for (int row = 0; row < STRIP_ROWS; row++)
                canvas_add_cells(&reading->canvas, x, y + row, (unsigned)value >> row & 1);
            population += __builtin_popcount((unsigned)value);
            x++;
        }
    }
    if (is_still && population != stated)
        return REFUSE(reading, NULL,
                      "the apgcode says %" PRId64 " cells but has %" PRId64 "; is it cut short?",
                      stated, population);
    reading_name(reading, whole);
    return ZOE_OK;
}

static zoe_status read_apgcode(struct reading *reading, const void *source) {
    return apgcode_read(reading, span_of(source));
}

zoe_status zoe_pattern_from_apgcode(zoe_context *ctx, const char *apgcode,
                                    const zoe_read_options *options, zoe_pattern **out,
                                    zoe_error *err) {
    return read_with(read_apgcode, apgcode, ctx, span_of(""), options, NULL, out, err);
}
