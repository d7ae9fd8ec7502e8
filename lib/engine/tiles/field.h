/* The plane as a sparse set of 48x48 tiles.
 *
 * The tiles lie on two lattices, 8 cells apart in both directions, and each round of up to 8
 * generations goes from one to the other. A tile's next content then depends on four tiles rather
 * than nine, and no round writes what it reads, so threads need no locks. The lattice in use is
 * the phase: a round from phase 0 reads a tile with those east and south of it, and a round from
 * phase 1 reads it with those west and north.
 *
 * A tile exists wherever it has cells in either phase, or would read any. */
#ifndef ENGINE_TILES_FIELD_H
#define ENGINE_TILES_FIELD_H

#include "base/map.h"
#include "kernel/bitmap.h"

#include <stdatomic.h>

/* Tile 0 is empty for ever, and stands in for those that do not exist. */
typedef uint32_t tile_id;

/* A tile's three neighbours in one phase's direction, as indices and, shifted, as bits. */
enum { BESIDE, ACROSS, DIAGONAL, NEIGHBOURS };

/* Tiles are woken, and shared among threads, in groups of consecutive ids. */
#define GROUP_TILES 32

struct tile {
    tile_id neighbours[2][NEIGHBOURS]; /* those that a round from each phase reads */
    uint8_t wanted;                    /* the missing ones that the last round reached */
    uint8_t counted;                   /* bit p is set if summary[p] is up to date */
    bool in_use;
};

struct site {
    int64_t at[2]; /* in tiles */
    struct tile_summary summary[2];
    struct tile_counts counts[2]; /* in the last round from each phase, if that counted */
    tile_id next_free;
};

struct field {
    zoe_context *ctx;
    unsigned planes;
    struct buffer cells[2];               /* struct tile_cells, by phase */
    struct buffer tiles, sites;           /* what rounds need, and what they do not */
    struct buffer awake[2], any_awake[2]; /* a byte a tile, and a group: due in a round from p */
    struct map positions;
    uint32_t end, capacity; /* of ids */
    uint32_t in_use;
    tile_id first_free;
};

static inline struct tile *field_tile(const struct field *field, tile_id id) {
    return (struct tile *)field->tiles.data + id;
}
static inline struct site *field_site(const struct field *field, tile_id id) {
    return (struct site *)field->sites.data + id;
}
/* The first of the tile's planes. */
static inline struct tile_cells *field_cells(const struct field *field, unsigned phase,
                                             tile_id id) {
    return (struct tile_cells *)field->cells[phase].data + (size_t)id * field->planes;
}

/* Threads may wake tiles at the same time. */
static inline void field_wake(const struct field *field, unsigned phase, tile_id id) {
    atomic_uchar *awake = field->awake[phase].data, *any_awake = field->any_awake[phase].data;
    atomic_store_explicit(&awake[id], 1, memory_order_relaxed);
    /* Reading first keeps the line shared while the group is awake already. */
    if (!atomic_load_explicit(&any_awake[id / GROUP_TILES], memory_order_relaxed))
        atomic_store_explicit(&any_awake[id / GROUP_TILES], 1, memory_order_relaxed);
}

/* The neighbours that read any of the outlined cells of a tile in that phase, as bits. They are
 * in the direction that the other phase reads. */
static inline unsigned readers_of(const struct tile_outline *outline, unsigned phase) {
    const uint64_t *bands = outline->bands;
    uint64_t north = bands[0] | bands[1], south = bands[TILE_LANES - 2] | bands[TILE_LANES - 1];
    uint64_t all = north | bands[2] | bands[3] | south, edge_rows = phase ? south : north;
    uint64_t edge_columns = low_bits(2 * TILE_MARGIN) << phase * (TILE_SIDE - 2 * TILE_MARGIN);
    return (unsigned)((all & edge_columns) != 0) << BESIDE | (unsigned)(edge_rows != 0) << ACROSS |
           (unsigned)((edge_rows & edge_columns) != 0) << DIAGONAL;
}

struct tile_outline field_outline(const struct field *field, unsigned phase, tile_id id);

bool field_init(struct field *field, zoe_context *ctx, unsigned planes);
void field_free(struct field *field);

/* The tile at that place, made if need be. 0 when memory has run out. */
tile_id field_obtain(struct field *field, int64_t column, int64_t row);
/* Makes and wakes the given readers of a tile in that phase. */
bool field_add_readers(struct field *field, tile_id id, unsigned phase, unsigned readers);
/* Frees the tiles that need not exist. `phase` is the present one. */
void field_sweep(struct field *field, unsigned phase);

#endif
