/* Writing SVG. A unit is a cell, and each run of cells is a stroke one unit thick. */
#include "base/error.h"
#include "image/writers.h"

/* Densities that are this near share a colour, and so a path. */
#define SHADE_STEP 8
/* Some XML parsers refuse an attribute of ten times this. */
#define LONGEST_PATH 1000000

struct path {
    struct text strokes;
    int64_t x, y; /* where the last stroke ended */
};

struct writing {
    const struct frame *frame;
    struct sink *sink;
    struct path paths[ZOE_PALETTE_SIZE];
    bool failed;
};

/* The length of the character that `text` starts with, or 0 if that is not one that XML allows. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, ' ', 0xa0, 0x800, 0x10000};
    size_t length = *text < 0x80 ? 1 : *text < 0xc0 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    uint32_t code = *text & (length == 1 ? 0x7f : 0xff >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_character = (code < 0xd800 || code > 0xdfff) && (code | 1) != 0xffff && code < 0x110000;
    return is_character && code >= least[length] ? length : 0;
}

void svg_put_text(struct sink *sink, const char *text) {
    for (size_t length = 0; *text; text += MAX(length, 1)) {
        length = character_length((const unsigned char *)text);
        if (!length)
            sink_char(sink, *text == '\t' ? ' ' : '?');
        else if (strchr("<>&\"'", *text))
            sink_printf(sink, "&#%d;", *text);
        else
            sink_bytes(sink, text, length);
    }
}

static void put_path(struct writing *writing, unsigned colour) {
    struct path *path = &writing->paths[colour];
    if (!path->strokes.length)
        return;
    sink_printf(writing->sink, "<path stroke=\"#%06x\" d=\"M0 .5", writing->frame->palette[colour]);
    sink_bytes(writing->sink, text_string(&path->strokes), path->strokes.length);
    sink_string(writing->sink, "\"/>\n");
    *path = (struct path){.strokes.bytes = path->strokes.bytes};
}

static void add_stroke(struct writing *writing, unsigned colour, int64_t x, int64_t y,
                       int64_t length) {
    struct path *path = &writing->paths[colour];
    char stroke[SINK_ROOM] = "m";
    char *end = put_decimal(stroke + 1, x - path->x);
    *end++ = ' ';
    end = put_decimal(end, y - path->y);
    *end++ = 'h';
    end = put_decimal(end, length);
    writing->failed |=
        !text_append(writing->frame->ctx, &path->strokes, stroke, (size_t)(end - stroke));
    path->x = x + length;
    path->y = y;
    if (path->strokes.length > LONGEST_PATH)
        put_path(writing, colour);
}

static unsigned colour_of(const struct frame *frame, uint8_t pixel) {
    return frame->shrink && pixel ? (pixel - 1U) / SHADE_STEP * SHADE_STEP + 1 : pixel;
}

static void put_row(void *user, uint32_t y, const uint8_t *pixels) {
    struct writing *writing = user;
    const struct frame *frame = writing->frame;
    for (uint32_t x = 0, end = 0; x < frame->size[AXIS_X]; x = end) {
        unsigned colour = colour_of(frame, pixels[x]);
        while (end < frame->size[AXIS_X] && colour_of(frame, pixels[end]) == colour)
            end++;
        if (colour)
            add_stroke(writing, colour, x, y, end - x);
    }
}

static void put_lines(const struct frame *frame, const uint32_t cells[2], struct sink *sink) {
    /* Not %g, which would heed a caller's locale. */
    sink_printf(sink, "<path stroke=\"#%06x\" stroke-width=\".%04u\" d=\"",
                frame->palette[frame->line_colour], 10000 / frame->scale);
    for (uint32_t x = 0; x <= cells[AXIS_X]; x++)
        sink_printf(sink, "M%u 0v%u", x, cells[AXIS_Y]);
    for (uint32_t y = 0; y <= cells[AXIS_Y]; y++)
        sink_printf(sink, "M0 %uh%u", y, cells[AXIS_X]);
    sink_string(sink, "\"/>\n");
}

zoe_status svg_write(const zoe_pattern *pattern, const struct frame *frame, struct sink *sink,
                     zoe_error *err) {
    struct frame cells;
    frame_init(&cells, frame->ctx);
    cells.scale = 1;
    cells.shrink = frame->shrink;
    memcpy(cells.palette, frame->palette, sizeof cells.palette);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_fdiv_q_ui(cells.start[axis], frame->start[axis], frame->scale);
        cells.size[axis] = frame->size[axis] / frame->scale;
    }
    sink_printf(sink,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                "viewBox=\"0 0 %u %u\" shape-rendering=\"crispEdges\">\n",
                frame->size[AXIS_X], frame->size[AXIS_Y], cells.size[AXIS_X], cells.size[AXIS_Y]);
    if (*zoe_pattern_name(pattern)) {
        sink_string(sink, "<title>");
        svg_put_text(sink, zoe_pattern_name(pattern));
        sink_string(sink, "</title>\n");
    }
    sink_printf(sink, "<rect width=\"%u\" height=\"%u\" fill=\"#%06x\"/>\n", cells.size[AXIS_X],
                cells.size[AXIS_Y], frame->palette[0]);
    struct writing writing = {.frame = &cells, .sink = sink};
    zoe_status status =
        frame_each_row(&cells, (struct subject){pattern}, put_row, &writing, sink->job, err);
    for (unsigned colour = 0; colour < ZOE_PALETTE_SIZE; colour++) {
        put_path(&writing, colour);
        buffer_free(frame->ctx, &writing.paths[colour].strokes.bytes);
    }
    if (frame->has_lines)
        put_lines(frame, cells.size, sink);
    sink_string(sink, "</svg>\n");
    frame_clear(&cells);
    return status == ZOE_OK && writing.failed ? FAIL_MEMORY(err) : status;
}
