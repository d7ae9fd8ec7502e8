/* The part of the plane that a picture shows, and its pixels. */
#ifndef IMAGE_FRAME_H
#define IMAGE_FRAME_H

#include "pattern/pattern.h"

#include <zoe/image.h>

struct frame {
    zoe_context *ctx;
    mpz_t start[2];   /* by axis, in pixels from the plane's origin */
    uint32_t size[2]; /* likewise */
    uint32_t scale;   /* 1 where it is shrunk */
    unsigned shrink;
    uint32_t palette[ZOE_PALETTE_SIZE];
    unsigned colours; /* in use */
    bool has_lines;
    uint8_t line_colour;
};

void frame_init(struct frame *frame, zoe_context *ctx);
void frame_clear(struct frame *frame);
/* Frames `cells`, unless the look names an area. Where it leaves the size open, neither side
 * passes `usual_side`. */
zoe_status frame_choose(struct frame *frame, const zoe_rule *rule, const struct extent *cells,
                        const zoe_look *look, uint32_t usual_side, zoe_error *err);
/* Whether no other cells could change that choice. */
bool frame_is_settled(const zoe_rule *rule, const struct extent *cells, const zoe_look *look);

/* One or the other. */
struct subject {
    const zoe_pattern *pattern;
    zoe_world *world;
};

/* A pixel is an index into the palette. */
typedef void row_visitor(void *user, uint32_t y, const uint8_t *pixels);

zoe_status frame_each_row(const struct frame *frame, struct subject subject, row_visitor *visit,
                          void *user, zoe_job *job, zoe_error *err);

#endif
