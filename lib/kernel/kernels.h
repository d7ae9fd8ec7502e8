/* The vector code that all engines run on: one table of functions for each instruction set. */
#ifndef KERNEL_KERNELS_H
#define KERNEL_KERNELS_H

#include "base/machine.h"
#include "kernel/bitmap.h"
#include "rule/rule.h"

/* A rule as the kernels take it. */
struct circuit {
    bool is_life; /* which has a shorter circuit of its own */
    /* The next state as an XOR of products. terms[t][s] is all ones if the sum includes the
     * product of the bits of the 3x3 total that are set in t, times the cell itself if s. */
    uint64_t terms[10][2];
};

struct circuit circuit_for(struct transitions transitions);

/* A finite grid as `rows` rows of vectors. Lane l of row r is the grid's row l * rows + r, and
 * bit b of word w of a row is column b * words + w, so a cell's eight neighbours are at the same
 * bit and lane of eight other vectors. Each row has one more word at either end. Those, and the
 * bit just east of the last column, are kept equal to what lies across the grid's edge. */
struct sheet {
    size_t words, rows;
    int64_t height;
    size_t last_word; /* where the last column is */
    unsigned last_bit;
    bool wraps;
};

/* The most generations that step_band takes at once. */
#define MAX_BAND_GENERATIONS 16

/* Rows of scratch that step_band needs. */
static inline size_t band_scratch_rows(unsigned generations) { return (size_t)generations * 3; }

/* Wherever four things make a square, their order is north-west, north-east, south-west,
 * south-east. */
struct kernels {
    unsigned lanes; /* 64-bit words in a vector */

    /* The middle of four bitmaps, after 0 to 16 generations. */
    void (*step_bitmaps)(const struct circuit *circuit, const struct bitmap *const square[4],
                         unsigned generations, struct bitmap *out);

    /* Takes the 64x64 block in the north-west corner of four tiles (phase 0) or in their
     * south-east corner (phase 1), and replaces `out` with its middle after up to TILE_MARGIN
     * generations. `changes` gets the cells in which that differs from what `out` held. */
    void (*step_tile)(const struct circuit *circuit, const struct tile_cells *const square[4],
                      unsigned phase, unsigned generations, struct tile_cells *out,
                      struct tile_outline *changes);

    struct tile_summary (*summarise_tile)(const struct tile_cells *cells);

    /* Writes rows `first` to `end` - 1 of `target`, that many generations after `source`. */
    void (*step_band)(const struct circuit *circuit, const struct sheet *sheet,
                      const uint64_t *source, uint64_t *target, size_t first, size_t end,
                      unsigned generations, uint64_t *scratch);

    /* Brings the edges of one row of a sheet up to date with its cells. */
    void (*seal_row)(const struct sheet *sheet, uint64_t *row);
};

const struct kernels *kernels_for(enum instruction_set set);

#endif
