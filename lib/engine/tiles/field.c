#include "engine/tiles/field.h"

#define SNAPSHOT_BYTES_PER_TILE ((size_t)512)
#define TILES_AT_A_TIME 32
#define TILES_PER_SWEEPING_TASK 512
#define MAX_TILES (UINT32_C(1) << 30)

static const int steps[NEIGHBOURS][2] = {[BESIDE] = {1, 0}, [ACROSS] = {0, 1}, [DIAGONAL] = {1, 1}};

struct tile_outline field_outline(const struct field *field, unsigned phase, tile_id id) {
    const struct tile_cells *cells = field_cells(field, phase, id);
    struct tile_outline outline = {0};
    for (unsigned plane = 0; plane < field->planes; plane++)
        for (size_t i = 0; i < TILE_SIDE; i += TILE_LANES)
            for (size_t lane = 0; lane < TILE_LANES; lane++)
                outline.bands[lane] |= cells[plane].words[i + lane];
    return outline;
}

static bool grow(struct field *field) {
    zoe_context *ctx = field->ctx;
    size_t capacity = (size_t)field->capacity + TILES_AT_A_TIME;
    /* Some memory is left free, for the snapshot that saves the run. */
    bool grown =
        capacity <= MAX_TILES &&
        memory_available(ctx) >= field->capacity * SNAPSHOT_BYTES_PER_TILE * field->planes &&
        buffer_reserve(ctx, &field->tiles, capacity * sizeof(struct tile)) &&
        buffer_reserve(ctx, &field->sites, capacity * sizeof(struct site)) &&
        agenda_reserve(&field->agenda, ctx, capacity);
    for (unsigned phase = 0; phase < 2; phase++)
        grown = grown && buffer_reserve(ctx, &field->cells[phase],
                                        capacity * field->planes * sizeof(struct tile_cells));
    if (grown)
        field->capacity = (uint32_t)capacity;
    return grown;
}

bool field_init(struct field *field, zoe_context *ctx, unsigned planes) {
    *field = (struct field){.ctx = ctx, .planes = planes, .end = 1};
    return grow(field);
}

void field_free(struct field *field) {
    for (unsigned phase = 0; phase < 2; phase++)
        buffer_free(field->ctx, &field->cells[phase]);
    agenda_free(&field->agenda, field->ctx);
    buffer_free(field->ctx, &field->tiles);
    buffer_free(field->ctx, &field->sites);
    map_free(field->ctx, &field->positions);
}

static tile_id find(const struct field *field, int64_t column, int64_t row) {
    return (tile_id)map_get(&field->positions, (uint64_t)column, (uint64_t)row);
}

static bool list(struct field *field, int64_t column, int64_t row, tile_id id) {
    return map_put(field->ctx, &field->positions, (uint64_t)column, (uint64_t)row, id);
}

/* Points the tile's neighbours at `id`: the tile itself, or 0. */
static void relink(const struct field *field, const struct tile *tile, tile_id id) {
    for (unsigned phase = 0; phase < 2; phase++)
        for (int side = 0; side < NEIGHBOURS; side++)
            if (tile->neighbours[phase][side])
                field_tile(field, tile->neighbours[phase][side])->neighbours[!phase][side] = id;
}

tile_id field_obtain(struct field *field, int64_t column, int64_t row) {
    /* This is done between rounds, while other threads wait, so its cache misses should overlap. */
    for (int side = 0; side < NEIGHBOURS; side++)
        for (int64_t sign = -1; sign <= 1; sign += 2)
            map_prefetch(&field->positions, (uint64_t)(column + sign * steps[side][0]),
                         (uint64_t)(row + sign * steps[side][1]));
    tile_id id = find(field, column, row);
    if (id)
        return id;
    id = field->first_free ? field->first_free : field->end;
    if ((id == field->capacity && !grow(field)) || !list(field, column, row, id))
        return 0;
    field->first_free = field_site(field, id)->next_free;
    field->end = MAX(field->end, id + 1);
    field->in_use++;
    *field_site(field, id) = (struct site){.at = {column, row}};
    struct tile *tile = field_tile(field, id);
    *tile = (struct tile){.in_use = true};
    for (int side = 0; side < NEIGHBOURS; side++) {
        tile->neighbours[0][side] = find(field, column + steps[side][0], row + steps[side][1]);
        tile->neighbours[1][side] = find(field, column - steps[side][0], row - steps[side][1]);
    }
    relink(field, tile, id);
    return id;
}

bool field_add_readers(struct field *field, tile_id id, unsigned phase, unsigned readers) {
    int64_t sign = phase ? 1 : -1;
    for (int side = 0; side < NEIGHBOURS; side++) {
        if (!(readers >> side & 1))
            continue;
        const int64_t *at = field_site(field, id)->at;
        tile_id reader =
            field_obtain(field, at[0] + sign * steps[side][0], at[1] + sign * steps[side][1]);
        if (!reader)
            return false;
        agenda_add(&field->agenda, reader, STIRRED_ALL);
    }
    return true;
}

static bool is_needed(const struct field *field, tile_id id) {
    for (unsigned phase = 0; phase < 2; phase++) {
        struct tile_outline own = field_outline(field, phase, id);
        for (size_t lane = 0; lane < TILE_LANES; lane++)
            if (own.bands[lane])
                return true;
    }
    for (unsigned phase = 0; phase < 2; phase++) {
        for (int side = 0; side < NEIGHBOURS; side++) {
            tile_id source = field_tile(field, id)->neighbours[phase][side];
            struct tile_outline outline = field_outline(field, phase, source);
            if (readers_of(&outline, phase) >> side & 1)
                return true;
        }
    }
    return false;
}

static void find_spare_tiles(void *shared, size_t task, unsigned thread) {
    (void)thread;
    const struct field *field = shared;
    size_t first = task * TILES_PER_SWEEPING_TASK,
           end = MIN(first + TILES_PER_SWEEPING_TASK, field->end);
    for (tile_id id = (tile_id)first; id < end; id++)
        field_site(field, id)->is_spare = field_tile(field, id)->in_use &&
                                          !agenda_has(&field->agenda, id) && !is_needed(field, id);
}

void field_sweep(struct field *field, struct pool *pool) {
    pool_run(pool, ZOE_MAX_THREADS, howmany(field->end, TILES_PER_SWEEPING_TASK), find_spare_tiles,
             field);
    map_clear(&field->positions);
    field->first_free = 0;
    /* Backwards, so that the lowest free ids are used again first. */
    for (tile_id id = field->end - 1; id; id--) {
        struct tile *tile = field_tile(field, id);
        struct site *site = field_site(field, id);
        if (site->is_spare) {
            relink(field, tile, 0);
            tile->in_use = false;
            field->in_use--;
        }
        if (tile->in_use) {
            list(field, site->at[0], site->at[1], id);
        } else {
            site->next_free = field->first_free;
            field->first_free = id;
        }
    }
}
