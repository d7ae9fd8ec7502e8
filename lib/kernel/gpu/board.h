/* The board that a soup runs on, in tiles of 24x24 cells, at a word a row.
 *
 * A visit reads a window of 32x32 cells, runs it for a step of 4 generations, and writes its middle
 * as a tile. So that a window needs only four tiles, there are two lattices of tiles, the second
 * 4 cells south-east of the first, and each step goes from one to the other:
 *
 *     +-----------+---+      Four tiles of lattice 0 give the window for
 *     |  +--------+-+ |      the tile of lattice 1 that has the same place
 *     |  |        | | |      as the first. On the way back, it has the same
 *     +--+--------+-+-+      place as the last.
 *     |  +--------+-+ |
 *     +-----------+---+
 *
 * Rectangles are in the coordinates of lattice 0, whichever they are used on. */
#ifndef KERNEL_GPU_BOARD_H
#define KERNEL_GPU_BOARD_H

#include "kernel/circuit.h"
#include "kernel/gpu/threads.h"

#define STEP_GENERATIONS 4
/* No cell can be affected within a step by two that are further apart than this. */
#define STEP_REACH (2 * STEP_GENERATIONS)
#define WINDOW_SIDE (TILE_WIDTH + STEP_REACH)
#define TILE_CELLS ((1U << TILE_WIDTH) - 1)
/* This many tiles at each edge stay empty, so that reading near a cell needs no checks. */
#define BORDER_TILES 2

#define TILE_STRIDE (2 * TILE_WIDTH)
#define TILE_ROW_STRIDE ((SLOTS + TRACE_BOARDS) * BOARD_TILES * TILE_STRIDE)

struct lattice {
    uint32_t *words;
    int32_t offset; /* of its cells, south-east of those of lattice 0 */
};

static ALWAYS_INLINE struct lattice lattice_of(struct workspace *workspace, unsigned board,
                                               unsigned which) {
    struct lattice lattice = {(uint32_t *)workspace->cells + board * BOARD_TILES * TILE_STRIDE +
                                  which * TILE_WIDTH,
                              (int32_t)which * STEP_GENERATIONS};
    return lattice;
}

static ALWAYS_INLINE struct rect rect_of(int32_t left, int32_t top, int32_t width, int32_t height) {
    struct rect rect = {left, top, left + width - 1, top + height - 1};
    return rect;
}
static ALWAYS_INLINE int32_t rect_width(struct rect rect) { return rect.right - rect.left + 1; }
static ALWAYS_INLINE int32_t rect_height(struct rect rect) { return rect.bottom - rect.top + 1; }
static ALWAYS_INLINE bool rect_is_empty(struct rect rect) { return rect.right < rect.left; }

static ALWAYS_INLINE struct rect rect_grown(struct rect rect, int32_t margin) {
    return rect_of(rect.left - margin, rect.top - margin, rect_width(rect) + 2 * margin,
                   rect_height(rect) + 2 * margin);
}

static ALWAYS_INLINE bool rects_equal(struct rect a, struct rect b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static ALWAYS_INLINE uint32_t *tile_at(struct lattice lattice, unsigned column, unsigned row) {
    return lattice.words + (row * TILE_ROW_STRIDE + column * TILE_STRIDE);
}

static ALWAYS_INLINE struct rect tile_rect(struct lattice lattice, unsigned column, unsigned row) {
    return rect_of((int32_t)column * TILE_WIDTH + lattice.offset,
                   (int32_t)row * TILE_WIDTH + lattice.offset, TILE_WIDTH, TILE_WIDTH);
}

/* The word that has a cell, and which bit it is. */
static ALWAYS_INLINE uint32_t *word_at(struct lattice lattice, int32_t x, int32_t y, unsigned *bit) {
    unsigned across = (unsigned)(x - lattice.offset), down = (unsigned)(y - lattice.offset);
    *bit = across % TILE_WIDTH;
    return tile_at(lattice, across / TILE_WIDTH, down / TILE_WIDTH) + down % TILE_WIDTH;
}

/* The 64 cells from (x, y) eastwards, and'ed with `wanted`. */
static ALWAYS_INLINE uint64_t cells_at(struct lattice lattice, int32_t x, int32_t y,
                                       uint64_t wanted) {
    unsigned bit;
    const uint32_t *word = word_at(lattice, x, y, &bit);
    uint64_t cells = *word >> bit;
    UNROLLED
    for (unsigned tile = 1; tile < 4; tile++) {
        unsigned from = tile * TILE_WIDTH - bit;
        if (from < 64 && wanted >> from)
            cells |= (uint64_t)word[tile * TILE_STRIDE] << from;
    }
    return cells & wanted;
}

/* Makes up to TILE_WIDTH cells from (x, y) eastwards alive, or dead. */
static ALWAYS_INLINE void paint_cells(struct lattice lattice, int32_t x, int32_t y, uint32_t cells,
                                      bool alive) {
    unsigned bit;
    uint32_t *word = word_at(lattice, x, y, &bit);
    uint32_t parts[2] = {cells << bit & TILE_CELLS, cells >> (TILE_WIDTH - bit)};
    UNROLLED
    for (unsigned i = 0; i < 2; i++) {
        if (parts[i] && alive)
            FETCH_OR(word + i * TILE_STRIDE, parts[i]);
        else if (parts[i])
            __atomic_fetch_and(word + i * TILE_STRIDE, ~parts[i], __ATOMIC_RELAXED);
    }
}

/* The least rectangle around the live cells of one that is at most WIDEST_SCAN a side. */
#define WIDEST_SCAN 41
static ALWAYS_INLINE struct rect live_bounds(struct lattice lattice, struct rect within) {
    int32_t top = within.top & ~3;
    uint64_t wanted = low_bits((unsigned)rect_width(within)), columns = 0, rows = 0;
    ROLLED
    for (int32_t y = top; y <= within.bottom; y += 4) {
        unsigned bit;
        const uint32_t *word = word_at(lattice, within.left, y, &bit);
        quad parts[3] = {{0}};
        UNROLLED
        for (unsigned i = 0; i < 3; i++)
            if (i * TILE_WIDTH < bit + (unsigned)rect_width(within))
                parts[i] = *(const quad *)(word + i * TILE_STRIDE);
        quad any = parts[0] | parts[1] | parts[2];
        if (!(any[0] | any[1] | any[2] | any[3]))
            continue;
        UNROLLED
        for (int32_t i = 0; i < 4; i++) {
            uint64_t cells = (parts[0][i] | (uint64_t)parts[1][i] << TILE_WIDTH |
                              (uint64_t)parts[2][i] << 2 * TILE_WIDTH) >> bit & wanted;
            if (cells && y + i >= within.top && y + i <= within.bottom) {
                columns |= cells;
                rows |= UINT64_C(1) << (y + i - top);
            }
        }
    }
    if (!columns)
        return rect_of(0, 0, 0, 0);
    struct rect bounds = {within.left + lowest_bit(columns), top + lowest_bit(rows),
                          within.left + highest_bit(columns), top + highest_bit(rows)};
    return bounds;
}

static ALWAYS_INLINE void read_tile(const uint32_t *tile, uint32_t rows[TILE_WIDTH]) {
    UNROLLED
    for (unsigned y = 0; y < TILE_WIDTH; y += 4) {
        quad four = *(const quad *)(tile + y);
        UNROLLED
        for (unsigned i = 0; i < 4; i++)
            rows[y + i] = four[i];
    }
}

static ALWAYS_INLINE void write_tile(uint32_t *tile, const uint32_t rows[TILE_WIDTH]) {
    UNROLLED
    for (unsigned y = 0; y < TILE_WIDTH; y += 4) {
        quad four = {rows[y], rows[y + 1], rows[y + 2], rows[y + 3]};
        *(quad *)(tile + y) = four;
    }
}

/* The window from which that tile of the other lattice follows. */
static ALWAYS_INLINE void read_window(struct lattice from, unsigned column, unsigned row,
                                      uint32_t window[WINDOW_SIDE]) {
    unsigned back = from.offset != 0, skipped = back * (TILE_WIDTH - STEP_REACH);
    const uint32_t *first = tile_at(from, column - back, row - back) + skipped;
    UNROLLED
    for (unsigned y = 0; y < WINDOW_SIDE; y += STEP_REACH) {
        const uint32_t *west = first + y + (skipped + y < TILE_WIDTH ? 0 : TILE_ROW_STRIDE - TILE_WIDTH);
        UNROLLED
        for (unsigned half = 0; half < STEP_REACH; half += 4) {
            quad four = (*(const quad *)(west + half) >> skipped) +
                        *(const quad *)(west + half + TILE_STRIDE) * (1U << (TILE_WIDTH - skipped));
            UNROLLED
            for (unsigned i = 0; i < 4; i++)
                window[y + half + i] = four[i];
        }
    }
}

/* A left shift is a multiplication, which a GPU does beside its gates. So the line through a cell
 * is found a bit further up, and the cells drift one bit a generation. */
static ALWAYS_INLINE struct line drifted_line(uint32_t row) {
    return line_of(row << 2, row << 1, row);
}

/* One generation of all but the first and last `spoilt` rows, which is at least 1. */
static ALWAYS_INLINE void step_window(const struct circuit *circuit, bool is_life,
                                      uint32_t window[WINDOW_SIDE], unsigned spoilt) {
    struct sum above = drifted_line(window[spoilt - 1]).all;
    struct line own = drifted_line(window[spoilt]);
    UNROLLED
    for (unsigned y = 1; y < WINDOW_SIDE - 1; y++) {
        if (y < spoilt || y >= WINDOW_SIDE - spoilt)
            continue;
        struct line below = drifted_line(window[y + 1]);
        window[y] = next_state(circuit, is_life, above, own, below.all);
        above = own.all;
        own = below;
    }
}

#endif
