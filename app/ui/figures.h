/* The library's big numbers, made handy: scratch values and short texts. */
#ifndef UI_FIGURES_H
#define UI_FIGURES_H

#include "cli/messages.h"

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

static inline const char *cell_or_cells(const zoe_int *count) {
    return zoe_int_bits(count) == 1 ? "cell" : "cells";
}

#endif
