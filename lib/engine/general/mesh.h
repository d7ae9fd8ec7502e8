/* A grid as a sparse set of windows, at a byte a cell.
 *
 * A window holds its own cells and, all round them, a copy of those that they read. That margin is
 * made of pieces, each a rectangle of some window's cells, which may be turned or mirrored. So the
 * grid's topology is consulted only when a window is made.
 *
 * On every grid, a window that reads another is also read by it. */
#ifndef ENGINE_GENERAL_MESH_H
#define ENGINE_GENERAL_MESH_H

#include "base/map.h"
#include "kernel/kernels.h"

/* Window 0 stands for those that do not exist. */
typedef uint32_t window_id;

struct piece {
    window_id source;
    struct area to, from;
    ptrdiff_t first, across, down; /* in the source: of the first cell, and between cells */
    int64_t source_at[2];
};

struct window {
    int64_t at[2]; /* in windows */
    struct area own;
    struct buffer cells; /* two generations, by phase */
    size_t phase_bytes;
    struct buffer pieces;
    size_t piece_count;

    /* By phase: where the cells came to differ from two generations before, and in which round. */
    struct area changed[2];
    uint64_t changed_in[2];
    uint64_t made_in;
    int32_t rows_done; /* in the present round */
    struct difference summary[2];
    bool summarised[2];
    bool is_due, is_needed;
};

struct mesh {
    zoe_context *ctx;
    const struct kernels *kernels;
    const struct grid *grid;
    int range, side; /* of a margin, and of a whole window's own cells */
    size_t stride;
    struct buffer windows;
    window_id count;
    struct map positions;
    uint64_t round; /* its parity is the phase */
};

static inline struct window *mesh_window(const struct mesh *mesh, window_id id) {
    return (struct window *)mesh->windows.data + id;
}
static inline uint8_t *window_cells(const struct window *window, uint64_t round) {
    return (uint8_t *)window->cells.data + round % 2 * window->phase_bytes;
}
/* The coordinate of a window's first byte. Coordinates count from a bounded side's start. */
static inline int64_t window_corner(const struct mesh *mesh, const struct window *window,
                                    enum axis axis) {
    return window->at[axis] * mesh->side - mesh->range;
}

/* False when memory has run out; mesh_free is still due. */
bool mesh_init(struct mesh *mesh, zoe_context *ctx, const struct kernels *kernels,
               const zoe_rule *rule);
void mesh_free(struct mesh *mesh);

/* The window at that place, made if need be. 0 when memory has run out. */
window_id mesh_obtain(struct mesh *mesh, int64_t column, int64_t row);
/* Makes the sources that the window lacks. */
bool mesh_surround(struct mesh *mesh, window_id id);
/* The window's live cells in that round's phase. */
const struct difference *mesh_summary(const struct mesh *mesh, struct window *window,
                                      uint64_t round);
/* Frees the windows that are not due, and neither have nor read any cells. Ids change. */
void mesh_sweep(struct mesh *mesh);

#endif
