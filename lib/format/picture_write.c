/* Writing LifeWiki's .cells. */
#include "format/formats.h"

#include <inttypes.h>

struct writing {
    struct sink *sink;
    int64_t x, y, width;
};

static void end_row(struct writing *writing) {
    sink_repeat(writing->sink, '.', writing->width - writing->x);
    sink_char(writing->sink, '\n');
    writing->x = 0;
    writing->y++;
}

static bool put_run(void *user, int64_t x, int64_t y, int64_t length, uint8_t state) {
    (void)state;
    struct writing *writing = user;
    while (writing->y < y && writing->sink->status == ZOE_OK)
        end_row(writing);
    sink_repeat(writing->sink, '.', x - writing->x);
    sink_repeat(writing->sink, 'O', length);
    writing->x = x + length;
    return writing->sink->status == ZOE_OK;
}

zoe_status picture_write(const zoe_pattern *pattern, struct sink *sink, zoe_error *err) {
    int64_t width = mpz_get_si(pattern->extent.size[AXIS_X].value);
    int64_t height = mpz_get_si(pattern->extent.size[AXIS_Y].value);
    if (width > MAX_PICTURE_WIDTH || width * height > ZOE_MAX_LISTED_CELLS)
        return FAIL(err, ZOE_E_RANGE,
                    "the pattern is %" PRId64 "x%" PRId64 ", past the .cells limit of %d columns "
                    "and %d cells; save it as .rle or .mc",
                    width, height, MAX_PICTURE_WIDTH, ZOE_MAX_LISTED_CELLS);
    /* Golly knows the format by its first character. */
    if (!pattern->credits.name.length)
        sink_printf(sink, "!" NAME_LABEL "\n");
    sink_labelled_comments(sink, "!", pattern, true);
    struct writing writing = {.sink = sink, .width = MAX(width, 1)};
    TRY(zoe_pattern_each_run(pattern, put_run, &writing, err));
    end_row(&writing);
    return ZOE_OK;
}
