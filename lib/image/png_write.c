/* Writing PNG, with as few bits a pixel as the palette needs. */
#include "format/formats.h"
#include "format/png_chunk.h"
#include "image/writers.h"

#include <stdlib.h>

/* Past this, the usual compression would keep people waiting for a few percent. */
#define LARGE_PICTURE (1 << 22)

struct writing {
    const struct frame *frame;
    struct sink *sink;
    png_structp png;
    png_infop info;
    unsigned depth;
    char *chunk; /* or NULL */
    struct buffer packed;
    bool failed;
};

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void put_bytes(png_structp png, png_bytep bytes, size_t length) {
    sink_bytes(png_get_io_ptr(png), (const char *)bytes, length);
}

static void flush_nothing(png_structp png) { (void)png; }

/* Each byte has its first pixel in its highest bits. libpng can do this too, but a bit at a time.
 */
static ALWAYS_INLINE void pack(uint8_t *out, const uint8_t *pixels, size_t width, unsigned depth) {
    size_t per_byte = 8 / depth, whole = width / per_byte;
    for (size_t i = 0; i < whole; i++) {
        unsigned byte = 0;
        for (size_t j = 0; j < per_byte; j++)
            byte = byte << depth | pixels[i * per_byte + j];
        out[i] = (uint8_t)byte;
    }
    out[whole] = 0;
    for (size_t x = whole * per_byte; x < width; x++)
        out[whole] |= (uint8_t)(pixels[x] << (8 - depth - x % per_byte * depth));
}

static void put_row(void *user, uint32_t y, const uint8_t *pixels) {
    (void)y;
    struct writing *writing = user;
    uint8_t *packed = writing->packed.data;
    size_t width = writing->frame->size[AXIS_X];
    if (writing->depth == 1)
        pack(packed, pixels, width, 1);
    else if (writing->depth == 2)
        pack(packed, pixels, width, 2);
    else if (writing->depth == 4)
        pack(packed, pixels, width, 4);
    else
        memcpy(packed, pixels, width);
    if (setjmp(png_jmpbuf(writing->png)))
        writing->failed = true;
    if (!writing->failed)
        png_write_row(writing->png, writing->packed.data);
}

static zoe_status describe_cells(const zoe_pattern *pattern, struct writing *writing,
                                 zoe_error *err) {
    const struct frame *frame = writing->frame;
    struct sink *sink = sink_open_string(frame->ctx, &writing->chunk, NULL, err);
    if (!sink)
        return FAIL_MEMORY(err);
    struct extent box;
    extent_init(&box);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_set(box.start[axis].value, frame->start[axis]);
        mpz_set_ui(box.size[axis].value, frame->size[axis]);
    }
    sink_string(sink, OWN_CHUNK_VERSION);
    rle_write_frame(pattern, &box, sink);
    extent_clear(&box);
    return sink_close(sink, ZOE_OK);
}

static void put_head(const struct writing *writing) {
    const struct frame *frame = writing->frame;
    png_structp png = writing->png;
    png_color palette[ZOE_PALETTE_SIZE];
    for (size_t i = 0; i < ZOE_PALETTE_SIZE; i++)
        palette[i] = (png_color){(png_byte)(frame->palette[i] >> 16),
                                 (png_byte)(frame->palette[i] >> 8), (png_byte)frame->palette[i]};
    png_set_write_fn(png, writing->sink, put_bytes, flush_nothing);
    png_set_IHDR(png, writing->info, frame->size[AXIS_X], frame->size[AXIS_Y], (int)writing->depth,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, writing->info, palette, (int)frame->colours);
    png_set_check_for_invalid_index(png, 0);
    /* This turns a row that repeats the one above into zeros. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, frame->scale > 2 ? PNG_FILTER_UP : PNG_FILTER_NONE);
    if ((uint64_t)frame->size[AXIS_X] * frame->size[AXIS_Y] > LARGE_PICTURE)
        png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, writing->info);
    if (writing->chunk)
        png_write_chunk(png, (png_const_bytep)OWN_CHUNK, (png_const_bytep)writing->chunk,
                        strlen(writing->chunk));
}

static void put_end(const struct writing *writing) { png_write_end(writing->png, NULL); }

/* The sink keeps its own failures, so libpng's can only be for lack of memory. */
static zoe_status guarded(void (*put)(const struct writing *), const struct writing *writing,
                          zoe_error *err) {
    if (writing->failed)
        return FAIL_MEMORY(err);
    if (setjmp(png_jmpbuf(writing->png)))
        return FAIL_MEMORY(err);
    put(writing);
    return ZOE_OK;
}

static zoe_status put_picture(const zoe_pattern *pattern, struct writing *writing, zoe_error *err) {
    const struct frame *frame = writing->frame;
    if (!writing->info || !buffer_reserve(frame->ctx, &writing->packed, frame->size[AXIS_X] + 1))
        return FAIL_MEMORY(err);
    if (frame->scale == 1 && !frame->shrink)
        TRY(describe_cells(pattern, writing, err));
    TRY(guarded(put_head, writing, err));
    TRY(frame_each_row(frame, (struct subject){pattern}, put_row, writing, writing->sink->job,
                       err));
    return guarded(put_end, writing, err);
}

zoe_status png_write(const zoe_pattern *pattern, const struct frame *frame, struct sink *sink,
                     zoe_error *err) {
    struct writing writing = {.frame = frame, .sink = sink, .depth = 1};
    while (frame->colours > 1U << writing.depth)
        writing.depth *= 2;
    writing.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, png_ignore);
    writing.info = png_create_info_struct(writing.png);
    zoe_status status = put_picture(pattern, &writing, err);
    png_destroy_write_struct(&writing.png, &writing.info);
    buffer_free(frame->ctx, &writing.packed);
    free(writing.chunk);
    return status;
}
