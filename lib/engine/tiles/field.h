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
#include "base/pool.h"
#include "engine/tiles/agenda.h"

/* A tile's three neighbours in one phase's direction, as indices and, shifted, as bits. */
enum { BESIDE, ACROSS, DIAGONAL, NEIGHBOURS };

struct tile {
    tile_id neighbours[2][NEIGHBOURS]; /* those that a round from each phase reads */
    uint8_t counted;                   /* bit p is set if summary[p] is up to date */
    bool in_use;
};

struct site {
    int64_t at[2]; /* in tiles */
    struct tile_summary summary[2];
    struct tile_counts counts[2]; /* in the last round from each phase, if that counted */
    tile_id next_free;
    bool is_spare; /* during a sweep */
};

struct field {
    zoe_context *ctx;
    unsigned planes;
    struct buffer cells[2];     /* struct tile_cells, by phase */
    struct buffer tiles, sites; /* what rounds need, and what they do not */
    struct agenda agenda;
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

/* What the outlined cells of a tile in that phase stir, in the tile's own visit and in those of its
 * neighbours in the direction that the other phase reads. */
struct stirring {
    unsigned own, neighbours[NEIGHBOURS];
};

static inline struct stirring stirring_of(const struct tile_outline *outline, unsigned phase) {
    const uint64_t *bands = outline->bands;
    uint64_t north = bands[0] | bands[1], south = bands[TILE_LANES - 2] | bands[TILE_LANES - 1];
    uint64_t edge = phase ? south : north, rest = bands[2] | bands[3] | (phase ? north : south);
    uint64_t side = low_bits(2 * TILE_MARGIN) << phase * (TILE_SIDE - 2 * TILE_MARGIN);
    const unsigned near_rows = STIRRED_NEAR_ROWS, far_rows = STIRRED_FAR_ROWS,
                   near_columns = STIRRED_NEAR_COLUMNS, far_columns = STIRRED_FAR_COLUMNS;
    /* Which of these hold cannot be predicted, so none is a branch. */
    unsigned in_corner = (edge & side) != 0, in_edge = (edge & ~side) != 0,
             in_side = (rest & side) != 0, inside = (rest & ~side) != 0;
    return (struct stirring){
        (in_corner | in_edge | in_side | inside) * (near_rows | near_columns) |
            (in_side | inside) * far_rows | (in_edge | inside) * far_columns,
        {[BESIDE] = (in_corner | in_side) * (near_rows | far_columns) | in_side * far_rows,
         [ACROSS] = (in_corner | in_edge) * (far_rows | near_columns) | in_edge * far_columns,
         [DIAGONAL] = in_corner * (far_rows | far_columns)}};
}

/* The neighbours that read any of those cells, as bits. */
static inline unsigned readers_of(const struct tile_outline *outline, unsigned phase) {
    struct stirring stirring = stirring_of(outline, phase);
    unsigned readers = 0;
    for (unsigned side = 0; side < NEIGHBOURS; side++)
        readers |= (unsigned)(stirring.neighbours[side] != 0) << side;
    return readers;
}

struct tile_outline field_outline(const struct field *field, unsigned phase, tile_id id);

bool field_init(struct field *field, zoe_context *ctx, unsigned planes);
void field_free(struct field *field);

/* The tile at that place, made if need be. 0 when memory has run out. */
tile_id field_obtain(struct field *field, int64_t column, int64_t row);
/* Makes and wakes the given readers of a tile in that phase. */
bool field_add_readers(struct field *field, tile_id id, unsigned phase, unsigned readers);
/* Frees the tiles that need not exist. */
void field_sweep(struct field *field, struct pool *pool);

#endif
