/* A round: which tiles are due, and a visit to each. */
#include "base/error.h"
#include "engine/tiles/tiles.h"

/* In a tile's generations: below this, a round is over before a second thread could help. A visit
 * costs two more than it runs. */
#define WORK_WORTH_SHARING 480
/* Above it, a round gets no more threads than have this much each. */
#define WORK_PER_THREAD 120
#define VISITS_BETWEEN_CHECKS 128
/* Tasks are small enough for threads to end together, and large enough to be cheap to take. */
#define TASKS_PER_THREAD 32
#define LEAST_TASK 4

static ALWAYS_INLINE void find_square(const struct field *field, unsigned phase, tile_id id,
                                      const struct tile_cells *square[4]) {
    unsigned flip = phase ? SE : NW;
    square[flip] = field_cells(field, phase, id);
    for (unsigned side = 0; side < NEIGHBOURS; side++)
        square[(side + 1) ^ flip] =
            field_cells(field, phase, field_tile(field, id)->neighbours[phase][side]);
}

static void run_visit(const struct tiles *self, struct tile_visit *visit,
                      const struct agenda *agenda) {
    const struct field *field = &self->field;
    const struct engine_setup *setup = self->base.setup;
    unsigned phase = self->phase;
    tile_id id = visit->id;
    const struct tile_cells *square[4];
    find_square(field, phase, id, square);
    struct tile_outline changes;
    setup->kernels->step_tile(&setup->recipe, square, phase, visit->stirred, self->steps[phase],
                              field_cells(field, !phase, id), &changes,
                              self->counting[phase] ? &field_site(field, id)->counts[phase] : NULL);
    struct stirring stirring = stirring_of(&changes, !phase);
    if (!stirring.own)
        return;

    struct tile *tile = field_tile(field, id);
    if (tile->counted >> !phase & 1)
        tile->counted &= (uint8_t)(1 << phase);
    agenda_add(agenda, id, stirring.own);
    unsigned missing = 0;
#pragma GCC unroll 3
    for (unsigned side = 0; side < NEIGHBOURS; side++) {
        /* Adding nothing is cheaper than a branch that cannot be predicted. */
        tile_id reader = tile->neighbours[phase][side];
        missing |= (unsigned)((stirring.neighbours[side] != 0) & !reader) << side;
        agenda_add(agenda, reader, stirring.neighbours[side] * (reader != 0));
    }
    if (missing)
        visit->wanted = (uint8_t)missing;
}

/* What a visit reads may be in another core's cache, which can be further away than memory. */
static ALWAYS_INLINE void prefetch_after(const struct tiles *self, size_t index) {
    const struct tile_visit *visits = self->visits.data;
    size_t last = self->visit_count - 1;
    __builtin_prefetch(&visits[MIN(index + 12, last)]);
    __builtin_prefetch(field_tile(&self->field, visits[MIN(index + 3, last)].id));
    tile_id id = visits[MIN(index + 1, last)].id;
    const struct tile_cells *square[4];
    find_square(&self->field, self->phase, id, square);
#pragma GCC unroll 6
    for (size_t offset = 0; offset < sizeof **square; offset += CACHE_LINE) {
        for (int i = 0; i < 4; i++)
            __builtin_prefetch((const char *)square[i] + offset);
        __builtin_prefetch((char *)field_cells(&self->field, !self->phase, id) + offset, 1);
    }
}

static void run_task(void *shared, size_t task, unsigned thread) {
    struct tiles *self = shared;
    struct tile_visit *visits = self->visits.data;
    const struct agenda agenda = *tiles_agenda(self, thread);
    size_t end = MIN((task + 1) * self->visits_per_task, self->visit_count);
    for (size_t i = task * self->visits_per_task; i < end; i++) {
        if (self->visits_per_task < self->visit_count)
            prefetch_after(self, i);
        run_visit(self, &visits[i], &agenda);
    }
}

/* Makes the tiles that the last round's changes reached. It can be tried again after failing. */
static bool add_wanted_tiles(struct tiles *self) {
    struct tile_visit *visits = self->visits.data;
    for (size_t i = 0; i < self->visit_count; i++) {
        if (!visits[i].wanted)
            continue;
        if (!field_add_readers(&self->field, visits[i].id, self->phase, visits[i].wanted))
            return false;
        visits[i].wanted = 0;
    }
    return true;
}

static void sweep(struct tiles *self) {
    field_sweep(&self->field, self->base.setup->pool);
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
    if (!buffer_reserve(field->ctx, &self->visits, field->in_use * sizeof(struct tile_visit)))
        return false;

    /* A sleeping tile holds the right answer only for a round like the last. */
    struct steps last = self->steps[self->phase];
    if (steps.count != last.count || steps.from_odd != last.from_odd ||
        counting > self->counting[self->phase])
        for (tile_id id = 1; id < field->end; id++)
            if (field_tile(field, id)->in_use)
                agenda_add(&field->agenda, id, STIRRED_ALL);
    self->steps[self->phase] = steps;
    self->counting[self->phase] = counting;
    self->visit_count = agenda_list(&field->agenda, field->end, self->visits.data);
    return true;
}

/* Other threads can be done without. */
static bool equip_threads(struct tiles *self) {
    zoe_context *ctx = self->field.ctx;
    unsigned threads = self->base.setup->threads;
    bool equipped = buffer_reserve(ctx, &self->agendas, (threads - 1) * sizeof(struct agenda));
    for (unsigned thread = 1; thread < threads && equipped; thread++)
        equipped = agenda_reserve(tiles_agenda(self, thread), ctx, self->field.capacity);
    return equipped;
}

static void run_round(struct tiles *self) {
    size_t count = self->visit_count, work = count * (self->steps[self->phase].count + 2);
    unsigned threads = (unsigned)MIN(self->base.setup->threads, work / WORK_PER_THREAD);
    if (threads > 1 && work >= WORK_WORTH_SHARING && equip_threads(self)) {
        self->visits_per_task = MAX(count / TASKS_PER_THREAD / threads, LEAST_TASK);
        pool_run(self->base.setup->pool, threads, howmany(count, self->visits_per_task), run_task,
                 self);
        for (unsigned thread = 1; thread < threads; thread++)
            agenda_absorb(&self->field.agenda, tiles_agenda(self, thread), self->field.end);
    } else {
        self->visits_per_task = count;
        run_task(self, 0, 0);
    }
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
        bool settled = !self->visit_count && generations == self->steps[!self->phase].count;
        run_round(self);
        engine->odd ^= generations % 2;
        mpz_sub_ui(remaining, remaining, generations);
        if (settled)
            mpz_fdiv_r_ui(remaining, remaining, 2UL * generations);
        if (slice_is_over(&pacer, self->visit_count + 1, job, &status, err))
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
