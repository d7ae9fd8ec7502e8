/* A round: which tiles are due, and a visit to each. */
#include "base/error.h"
#include "engine/tiles/tiles.h"

/* Below this many visits, a round is over before a second thread could help. */
#define VISITS_WORTH_SHARING 96
#define VISITS_BETWEEN_CHECKS 128

/* What one round did in one group. */
struct group {
    uint32_t index;
    uint8_t visits;
    bool wants_tiles;
};

static void visit(const struct tiles *self, tile_id id, struct group *group) {
    const struct field *field = &self->field;
    const struct engine_setup *setup = self->base.setup;
    unsigned phase = self->phase, flip = phase ? SE : NW;
    struct tile *tile = field_tile(field, id);
    const tile_id *neighbours = tile->neighbours[phase];
    const struct tile_cells *square[4];
    square[flip] = field_cells(field, phase, id);
    for (unsigned side = 0; side < NEIGHBOURS; side++)
        square[(side + 1) ^ flip] = field_cells(field, phase, neighbours[side]);

    struct tile_outline changes;
    setup->kernels->step_tile(&setup->recipe, square, phase, self->steps[phase],
                              field_cells(field, !phase, id), &changes,
                              self->counting[phase] ? &field_site(field, id)->counts[phase] : NULL);
    uint64_t changed = 0;
    for (size_t lane = 0; lane < TILE_LANES; lane++)
        changed |= changes.bands[lane];
    if (!changed)
        return;

    tile->counted &= (uint8_t)(1 << phase);
    field_wake(field, !phase, id);
    unsigned readers = readers_of(&changes, !phase), missing = 0;
    for (unsigned side = 0; side < NEIGHBOURS; side++) {
        /* Waking the tile itself again is cheaper than a branch that cannot be predicted. */
        bool reads = readers >> side & 1;
        missing |= (unsigned)(reads & !neighbours[side]) << side;
        field_wake(field, !phase, (reads & (neighbours[side] != 0)) ? neighbours[side] : id);
    }
    if (missing) {
        tile->wanted = (uint8_t)missing;
        group->wants_tiles = true;
    }
}

/* Takes eight flags that are 0 or 1 as the bits of a byte, and clears them. */
static unsigned take_flags(uint8_t *flags) {
    uint64_t word = 0;
    memcpy(&word, flags, sizeof word);
    if (word)
        memset(flags, 0, sizeof word);
    return gather_low_bits(word);
}

static void visit_group(void *shared, size_t index, unsigned worker) {
    (void)worker;
    const struct tiles *self = shared;
    struct group *record = (struct group *)self->groups.data + index, group = *record;
    tile_id first = group.index * GROUP_TILES;
    uint8_t *awake = (uint8_t *)self->field.awake[self->phase].data + first;
    uint64_t due = 0;
    for (unsigned i = 0; i < GROUP_TILES; i += 8)
        due |= (uint64_t)take_flags(awake + i) << i;
    for (; due; due &= due - 1, group.visits++)
        visit(self, first + (tile_id)lowest_bit(due), &group);
    *record = group;
}

/* Makes the tiles that the last round's changes reached. It can be tried again after failing. */
static bool add_wanted_tiles(struct tiles *self) {
    struct field *field = &self->field;
    const struct group *groups = self->groups.data;
    for (size_t i = 0; i < self->group_count; i++) {
        for (tile_id j = 0; j < GROUP_TILES && groups[i].wants_tiles; j++) {
            tile_id id = groups[i].index * GROUP_TILES + j;
            if (!field_tile(field, id)->wanted)
                continue;
            if (!field_add_readers(field, id, self->phase, field_tile(field, id)->wanted))
                return false;
            field_tile(field, id)->wanted = 0;
        }
    }
    return true;
}

static void sweep(struct tiles *self) {
    field_sweep(&self->field, self->phase);
    self->sweep_at = MAX(self->field.in_use * 2, FIRST_SWEEP);
}

static bool prepare_round(struct tiles *self, unsigned generations, bool counting) {
    struct steps steps = {generations, self->base.odd && self->base.setup->recipe.alternates};
    struct field *field = &self->field;
    if (!add_wanted_tiles(self)) {
        sweep(self);
        if (!add_wanted_tiles(self))
            return false;
    }
    if (field->in_use >= self->sweep_at)
        sweep(self);
    size_t all_groups = field->capacity / GROUP_TILES;
    if (!buffer_reserve(field->ctx, &self->groups, all_groups * sizeof(struct group)))
        return false;

    /* A sleeping tile holds the right answer only for a round like the last. */
    struct steps last = self->steps[self->phase];
    if (steps.count != last.count || steps.from_odd != last.from_odd ||
        counting > self->counting[self->phase])
        for (tile_id id = 1; id < field->end; id++)
            if (field_tile(field, id)->in_use)
                field_wake(field, self->phase, id);
    self->steps[self->phase] = steps;
    self->counting[self->phase] = counting;

    struct group *groups = self->groups.data;
    uint8_t *any_awake = field->any_awake[self->phase].data;
    self->group_count = 0;
    for (uint32_t first = 0; first < all_groups; first += 8)
        for (unsigned due = take_flags(any_awake + first); due; due &= due - 1)
            groups[self->group_count++] =
                (struct group){.index = first + (uint32_t)lowest_bit(due)};
    return true;
}

static void run_round(struct tiles *self) {
    if (self->visits >= VISITS_WORTH_SHARING)
        pool_run(self->base.setup->pool, self->group_count, visit_group, self);
    else
        for (size_t i = 0; i < self->group_count; i++)
            visit_group(self, i, 0);
    self->visits = 0;
    for (size_t i = 0; i < self->group_count; i++)
        self->visits += ((struct group *)self->groups.data)[i].visits;
    self->phase = !self->phase;
}

zoe_status tiles_advance(struct engine *engine, mpz_t remaining, double seconds, zoe_job *job,
                         zoe_error *err) {
    struct tiles *self = (struct tiles *)engine;
    struct pacer pacer = {clock_seconds() + seconds, .work_between_checks = VISITS_BETWEEN_CHECKS};
    zoe_status status = ZOE_OK;
    while (mpz_sgn(remaining)) {
        unsigned generations = (unsigned)MIN(generations_at_hand(remaining), TILE_MARGIN);
        if (!prepare_round(self, generations, false))
            return FAIL_MEMORY(err);
        /* With all asleep, every two rounds bring back the same cells. */
        bool settled = !self->group_count && generations == self->steps[!self->phase].count;
        run_round(self);
        engine->odd ^= generations % 2;
        mpz_sub_ui(remaining, remaining, generations);
        if (settled)
            mpz_fdiv_r_ui(remaining, remaining, 2UL * generations);
        if (slice_is_over(&pacer, self->visits + 1, job, &status, err))
            break;
    }
    return status;
}

bool tiles_count_round(struct engine *engine, uint64_t populations[TILE_MARGIN]) {
    struct tiles *self = (struct tiles *)engine;
    unsigned phase = self->phase;
    if (!prepare_round(self, TILE_MARGIN, true))
        return false;
    run_round(self);
    memset(populations, 0, TILE_MARGIN * sizeof *populations);
    for (tile_id id = 1; id < self->field.end; id++)
        for (size_t age = 0; age < TILE_MARGIN && field_tile(&self->field, id)->in_use; age++)
            populations[age] += field_site(&self->field, id)->counts[phase].after[age];
    return true;
}
