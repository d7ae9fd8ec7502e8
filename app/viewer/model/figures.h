/* The library's big numbers, made handy: scratch values, rectangles and short texts. */
#ifndef VIEWER_FIGURES_H
#define VIEWER_FIGURES_H

#include "cli/messages.h"
#include "ui/failure.h"

enum axis { ACROSS, DOWN };

static inline zoe_int *number_new(int64_t value) { return required(zoe_int_new(value)); }
static inline void number_release(zoe_int **number) { zoe_int_free(*number); }
/* Declares a number, at first 0, that lasts to the end of the block. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define SCRATCH(name) __attribute__((cleanup(number_release))) zoe_int *name = number_new(0)

/* The nearest value from -limit to limit. */
int64_t number_clamped(const zoe_int *number, int64_t limit);

struct figure {
    char text[32];
};

/* "1,234,567" if it has no more than `digits`, which is 18 at most, and otherwise "1.235e45". */
struct figure figure_of(const zoe_int *number, int digits);
/* "60", "1.2k", "35M" or "4.1e20". */
struct figure figure_roughly(double number);

zoe_rect rect_new(void);
void rect_free(zoe_rect *rect);
void rect_copy(zoe_rect *rect, const zoe_rect *from);
void rect_set_extent(zoe_rect *rect, zoe_extent extent);
void rect_set_grid(zoe_rect *rect, zoe_grid grid);

static inline zoe_int *rect_start(const zoe_rect *rect, enum axis axis) {
    return axis == ACROSS ? rect->x : rect->y;
}
static inline zoe_int *rect_side(const zoe_rect *rect, enum axis axis) {
    return axis == ACROSS ? rect->width : rect->height;
}
static inline bool rect_is_empty(const zoe_rect *rect) {
    return zoe_int_sign(rect->width) <= 0 || zoe_int_sign(rect->height) <= 0;
}

#endif
