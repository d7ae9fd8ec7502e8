/* The soups that one block has in hand, and which of their tiles are to be visited.
 *
 * A soup keeps only a few tiles busy, and a block has over a hundred threads. So it runs many soups
 * in step with each other, from one list of visits. A tile is visited only if its window differs
 * from two steps before, so ash whose period divides 8 costs nothing. */
#ifndef KERNEL_GPU_SCHEDULE_H
#define KERNEL_GPU_SCHEDULE_H

#include "kernel/gpu/board.h"

#define FOR_EVER UINT32_MAX

enum stage {
    VACANT,
    RUNNING,
    COPYING, /* it repeats, and its cells are being copied to a trace board */
    TRACING, /* which gains each cell that is alive at any time in a period */
    COUNTING,
    CLEARING, /* with nothing to count */
};

struct slot {
    uint32_t stage, soup;
    uint32_t has_failed; /* so it is left to the processor */
    uint32_t born;       /* in the block's rounds, as are all times here */
    uint32_t until;      /* its tiles are visited only before this round */
    uint32_t is_awake;
    uint32_t columns, rows; /* of all the tiles that it has ever woken */
    /* A hash of the tiles that are awake, and what it was some time ago. */
    uint32_t hash, marked_hash, marked_at;
    uint32_t ship_count, trace_board, traced_from;
    uint32_t most_cells; /* that what it leaves can have */
};

/* A tile of a slot, in 16 bits. */
static ALWAYS_INLINE uint16_t place_of(unsigned slot, unsigned column, unsigned row) {
    return (uint16_t)((slot * BOARD_TILES + row) * BOARD_TILES + column);
}

struct place {
    unsigned slot, column, row;
};

static ALWAYS_INLINE struct place unpack_place(unsigned packed) {
    struct place place = {packed / (BOARD_TILES * BOARD_TILES), packed % BOARD_TILES,
                          packed / BOARD_TILES % BOARD_TILES};
    return place;
}

/* A word for each row of tiles. The spare one puts the boards' middles in different banks. */
typedef uint32_t tile_set[SLOTS][BOARD_TILES + 1];

/* In the block's shared memory. Arrays of two are by the lattice that a visit reads. */
struct schedule {
    struct slot slots[SLOTS];
    tile_set awake[2], touched;
    uint16_t visits[2][MOST_VISITS];
    /* The lengths of that list, and of those in the workspace. Those that count up may pass the
     * room that there is. */
    uint32_t visit_counts[2], chore_count, watch_count, sighting_count, anchor_count;
    uint32_t busy_trace_boards, busy_slots, seeding_count, seeded_tiles;
    uint8_t seeding[SLOTS];
};

/* What a thread needs at all times. */
struct bench {
    const struct soup_launch *launch;
    struct schedule *schedule;
    struct workspace *workspace;
    bool is_life;   /* a constant */
    uint32_t round; /* the one that comes next, which reads lattice round % 2 */
};

static ALWAYS_INLINE struct slot *slot_at(struct bench bench, unsigned slot) {
    return &bench.schedule->slots[slot];
}

static ALWAYS_INLINE void give_up(struct slot *slot) {
    slot->has_failed = true;
    slot->until = 0;
}

#define INNER_TILES (~0U << 2 * BORDER_TILES >> BORDER_TILES)

/* Lists visits that read lattice `from`, to those `columns` of a row of tiles. */
static ALWAYS_INLINE void wake_tiles(struct bench bench, unsigned slot, unsigned from,
                                     uint32_t columns, unsigned row) {
    struct schedule *schedule = bench.schedule;
    if (columns & ~schedule->touched[slot][row]) {
        if ((columns | 1U << row) & ~INNER_TILES) {
            give_up(slot_at(bench, slot));
            return;
        }
        FETCH_OR(&schedule->touched[slot][row], columns);
        FETCH_OR(&slot_at(bench, slot)->columns, columns);
        FETCH_OR(&slot_at(bench, slot)->rows, 1U << row);
    }
    columns &= ~FETCH_OR(&schedule->awake[from][slot][row], columns);
    if (!columns)
        return;
    uint32_t count = (uint32_t)__builtin_popcount(columns);
    uint32_t next = FETCH_ADD(&schedule->visit_counts[from], count);
    if (next + count > MOST_VISITS)
        give_up(slot_at(bench, slot));
    ROLLED
    for (; columns && next < MOST_VISITS; columns &= columns - 1)
        schedule->visits[from][next++] = place_of(slot, (unsigned)__builtin_ctz(columns), row);
}

/* Wakes the tiles that follow from lattice `from`, and are within `margin` of those cells. */
static ALWAYS_INLINE void wake_near(struct bench bench, unsigned slot, unsigned from,
                                    struct rect cells, int32_t margin) {
    struct rect near = rect_grown(cells, margin);
    int32_t offset = from ? 0 : STEP_GENERATIONS;
    uint32_t columns = (2U << (near.right - offset) / TILE_WIDTH) - (1U << (near.left - offset) / TILE_WIDTH);
    ROLLED
    for (int32_t row = (near.top - offset) / TILE_WIDTH; row <= (near.bottom - offset) / TILE_WIDTH; row++)
        wake_tiles(bench, slot, from, columns, (unsigned)row);
}

/* For cells that were changed between two rounds. The tiles that they are in no longer follow from
 * the other lattice, so those are woken as well as the ones that read them. */
static ALWAYS_INLINE void wake_after_edit(struct bench bench, unsigned slot, struct rect cells) {
    ROLLED
    for (unsigned later = 0; later < 2; later++)
        wake_near(bench, slot, (bench.round + later) % 2, cells, later ? 0 : STEP_GENERATIONS);
}

/* Holds all of a soup's cells so far, and all that they can have become within a step. */
static ALWAYS_INLINE struct rect touched_bounds(const struct slot *slot) {
    struct rect bounds = {lowest_bit(slot->columns) * TILE_WIDTH, lowest_bit(slot->rows) * TILE_WIDTH,
                          (highest_bit(slot->columns) + 1) * TILE_WIDTH + STEP_GENERATIONS - 1,
                          (highest_bit(slot->rows) + 1) * TILE_WIDTH + STEP_GENERATIONS - 1};
    return bounds;
}

/* Runs one tile for a step, and wakes those that its changes will reach. */
static ALWAYS_INLINE void visit_tile(struct bench bench, unsigned packed) {
    struct place place = unpack_place(packed);
    unsigned from = bench.round % 2;
    uint32_t until = slot_at(bench, place.slot)->until;
    bench.schedule->awake[from][place.slot][place.row] = 0;
    if (bench.round >= until)
        return;
    if (until != FOR_EVER)
        bench.workspace->chores[FETCH_ADD(&bench.schedule->chore_count, 1)] = (uint16_t)packed;
    uint32_t window[WINDOW_SIDE], rows[TILE_WIDTH];
    uint32_t *tile = tile_at(lattice_of(bench.workspace, place.slot, !from), place.column, place.row);
    read_window(lattice_of(bench.workspace, place.slot, from), place.column, place.row, window);
    read_tile(tile, rows);
    /* Were this a loop, Clang would keep the window in memory. */
    step_window(&bench.launch->circuit, bench.is_life, window, 1);
    step_window(&bench.launch->circuit, bench.is_life, window, 2);
    step_window(&bench.launch->circuit, bench.is_life, window, 3);
    step_window(&bench.launch->circuit, bench.is_life, window, STEP_GENERATIONS);
    uint32_t changes[3] = {0}; /* in each third of the rows */
    UNROLLED
    for (unsigned y = 0; y < TILE_WIDTH; y++) {
        uint32_t next = window[y + STEP_GENERATIONS] >> STEP_REACH;
        changes[y / STEP_REACH] |= next ^ rows[y];
        rows[y] = next;
    }
    uint32_t all = changes[0] | changes[1] | changes[2];
    if (!all)
        return;
    write_tile(tile, rows);
    /* A third of the tile, on each axis, is in the window of the tile beside it too. */
    uint32_t edge_rows = from ? changes[0] : changes[2];
    uint32_t edge_columns = from ? TILE_CELLS >> 2 * STEP_REACH : TILE_CELLS << 2 * STEP_REACH;
    uint32_t own = 1U << place.column, both = own | (from ? own >> 1 : own << 1);
    wake_tiles(bench, place.slot, !from, all & edge_columns ? both : own, place.row);
    if (edge_rows)
        wake_tiles(bench, place.slot, !from, edge_rows & edge_columns ? both : own,
                   from ? place.row - 1 : place.row + 1);
}

#endif
