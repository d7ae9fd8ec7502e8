/* A frame's pixels, row by row. Cells are sampled a band at a time, so memory goes by its width. */
#include "base/error.h"
#include "image/frame.h"

#define BAND_BYTES (1 << 21)

/* A frame in motion may start part of the way through a cell. */
struct raster {
    const struct frame *frame;
    zoe_int corner[2];  /* of the band in hand, in cells */
    uint32_t inset[2];  /* in pixels, from the first cell's corner to the frame's */
    uint32_t counts[2]; /* of the cells, or of the pixels where it is shrunk */
    struct buffer band, row, line;
    row_visitor *visit;
    void *user;
};

static void visit_enlarged(const struct raster *raster, uint32_t cell_row, const uint8_t *cells) {
    const struct frame *frame = raster->frame;
    uint8_t *row = raster->row.data;
    /* Stores of a fixed size are quicker than calls; the next cell covers what they spill. */
    for (size_t x = 0; x < raster->counts[AXIS_X]; x++) {
        for (size_t done = 0; done < frame->scale; done += 16)
            memset(row + x * frame->scale + done, cells[x], 16);
        if (frame->has_lines)
            row[x * frame->scale] = frame->line_colour;
    }
    for (uint32_t i = 0; i < frame->scale; i++) {
        uint32_t y = cell_row * frame->scale + i - raster->inset[AXIS_Y];
        if (y < frame->size[AXIS_Y])
            raster->visit(raster->user, y,
                          frame->has_lines && !i ? raster->line.data : row + raster->inset[AXIS_X]);
    }
}

static zoe_status visit_bands(struct raster *raster, struct subject subject, zoe_job *job,
                              zoe_error *err) {
    const struct frame *frame = raster->frame;
    uint32_t width = raster->counts[AXIS_X], height = raster->counts[AXIS_Y];
    uint32_t band_rows = MIN(MAX(BAND_BYTES / width / 64, 1) * 64, height);
    if (!buffer_reserve(frame->ctx, &raster->band, (size_t)width * band_rows) ||
        !buffer_reserve(frame->ctx, &raster->row, (size_t)width * frame->scale + 16) ||
        !buffer_reserve(frame->ctx, &raster->line, frame->size[AXIS_X]))
        return FAIL_MEMORY(err);
    memset(raster->line.data, frame->line_colour, frame->size[AXIS_X]);
    for (uint32_t top = 0; top < height; top += band_rows) {
        zoe_view view = {&raster->corner[AXIS_X], &raster->corner[AXIS_Y], frame->shrink, width,
                         MIN(band_rows, height - top)};
        uint8_t *cells = raster->band.data;
        TRY(subject.world ? zoe_world_sample(subject.world, &view, cells, err)
                          : zoe_pattern_sample(subject.pattern, &view, cells, err));
        for (uint32_t y = top; y < top + view.height; y++, cells += width) {
            if (y % 16 == 0)
                TRY(zoe_job_check(job, err));
            if (frame->scale > 1)
                visit_enlarged(raster, y, cells);
            else
                raster->visit(raster->user, y, cells);
        }
        integer_add_scaled(raster->corner[AXIS_Y].value, band_rows, frame->shrink);
    }
    return ZOE_OK;
}

zoe_status frame_each_row(const struct frame *frame, struct subject subject, row_visitor *visit,
                          void *user, zoe_job *job, zoe_error *err) {
    struct raster raster = {.frame = frame, .visit = visit, .user = user};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_ptr corner = raster.corner[axis].value;
        mpz_init(corner);
        raster.inset[axis] = (uint32_t)mpz_fdiv_q_ui(corner, frame->start[axis], frame->scale);
        mpz_mul_2exp(corner, corner, frame->shrink);
        raster.counts[axis] = howmany(raster.inset[axis] + frame->size[axis], frame->scale);
    }
    zoe_status status = visit_bands(&raster, subject, job, err);
    mpz_clears(raster.corner[AXIS_X].value, raster.corner[AXIS_Y].value, NULL);
    buffer_free(frame->ctx, &raster.band);
    buffer_free(frame->ctx, &raster.row);
    buffer_free(frame->ctx, &raster.line);
    return status;
}
