/* What the processor and the GPU's kernels agree on: their arguments, and the layout of their
 * memory. All pointers here are the device's. */
#ifndef KERNEL_GPU_LAUNCH_H
#define KERNEL_GPU_LAUNCH_H

#include "kernel/circuit_data.h"

#ifndef BLOCK_THREADS
#define BLOCK_THREADS 128
#endif

/* Finite grids.
 *
 * A row is cut into stripes of four words. Bit b of word w is column 4b + w of the stripe, of which
 * the first and last PASS_GENERATIONS are margins, and are not kept. A ghost stripe at either end
 * of the row repeats the cells that lie across the grid's edge. */

#define PASS_GENERATIONS 8
#define STRIPE_WIDTH (128 - 2 * PASS_GENERATIONS)
#define STRIPE_BYTES 16
/* In a row: one for each word of the three stripes that have ghost cells. */
#define GHOST_THREADS 12

struct grid_launch {
    struct circuit circuits[2]; /* for the first generation, and for the second */
    const uint32_t *source;
    uint32_t *target;
    uint32_t width, height, stripes; /* the last with the ghosts */
    uint32_t band_rows;              /* that one thread does */
    bool wraps;
    /* As in struct sheet, the processor's form of the grid. */
    uint32_t sheet_words, sheet_rows, sheet_lanes;
};

/* Soups.
 *
 * A block runs SLOTS soups at a time, each on a board of its own. */

#ifndef SLOTS
#define SLOTS 32
#endif
#define TRACE_BOARDS (SLOTS / 4)
#define TILE_WIDTH 24
#define BOARD_TILES 32 /* a side */
#define BOARD_SIDE (BOARD_TILES * TILE_WIDTH)
/* A side. Soups that start larger would too often reach the board's edge. */
#define LARGEST_SOUP 320
#define MOST_LIFTED_SHIPS 64
#define MOST_VISITS (64 * SLOTS)
#define MOST_CHORES (2 * BOARD_TILES * BOARD_TILES)
#define MOST_ANCHORS 4096
#define MOST_SIGHTINGS (4 * SLOTS)

struct rect {
    int32_t left, top, right, bottom; /* all within it */
};

/* Some cells that repeat every step, further on. */
struct lifted_ship {
    int16_t left, top; /* where it would have been at step 0 */
    int8_t dx, dy;
    uint8_t width, height;
    uint32_t cluster; /* its place in the table; 0 once it is back on the board */
    uint16_t next_watch, slot;
};

/* A cell from which to look for a cluster, and then the cluster that it began. */
struct anchor {
    uint16_t x, y;
    uint32_t slot, cluster;
};

/* One block's part of the device's memory. It starts as zeros, and its cells end so. */
struct workspace {
    /* The middles of all boards are near each other, which spares the address cache. */
    uint32_t cells[BOARD_TILES][SLOTS + TRACE_BOARDS][BOARD_TILES][2][TILE_WIDTH];
    struct lifted_ship ships[SLOTS][MOST_LIFTED_SHIPS], sightings[MOST_SIGHTINGS];
    struct anchor anchors[MOST_ANCHORS];
    uint16_t chores[MOST_CHORES + MOST_VISITS], watches[SLOTS * MOST_LIFTED_SHIPS];
};

#define CLUSTER_SIDE 64
#define CLUSTER_SAMPLES 10

/* A cluster of cells, in one phase and orientation. Its rows follow it, a 64-bit word each. */
struct cluster_record {
    uint32_t count, height;
    uint32_t samples[CLUSTER_SAMPLES]; /* the first soups that have it, and then UINT32_MAX */
};

#define RECORD_WORDS (sizeof(struct cluster_record) / sizeof(uint64_t))
/* Records lie end to end, from word 1, and none starts beyond LAST_RECORD. */
#define TABLE_WORDS (1U << 22)
#define LAST_RECORD (TABLE_WORDS - RECORD_WORDS - CLUSTER_SIDE)
#define TABLE_BUCKETS (1U << 20)

/* A soup that the processor has to hear of. */
struct soup_report {
    uint32_t soup;
    uint32_t settled_by; /* a generation; or 0 if nothing of the soup has been counted */
};

struct soup_counts {
    uint32_t soups_taken, reports, table_words;
};

/* All zeros before a launch. */
struct soup_totals {
    struct soup_counts counts;
    uint32_t buckets[TABLE_BUCKETS]; /* where each record starts */
};

/* A cell of the board that is alive if that bit of the seed's digest is set. */
struct seed_cell {
    uint16_t x, y, bit;
};

#define DIGEST_WORDS 8

struct digest_launch {
    const uint8_t *root;
    uint32_t *digests;
    uint64_t first; /* the number of soup 0 */
    uint32_t count, root_length;
};

struct soup_launch {
    struct circuit circuit;
    struct workspace *workspaces;
    const uint32_t *digests;
    const struct seed_cell *seed_cells;
    struct soup_totals *totals;
    uint64_t *table;
    struct soup_report *reports; /* with room for every soup */
    uint32_t count, seed_cell_count;
    struct rect seed_bounds;
    uint32_t last_generation;  /* at which a soup is given up */
    uint32_t noted_generation; /* a soup that settles from this one on is reported */
    /* Soups that may be so large, or that may have died so late, are not counted. */
    uint32_t large_population, late_death;
};

#endif
