#include "analysis/profile.h"

#include "analysis/timeline.h"
#include "engine/engine.h"

/* Of fetching one phase from an engine, beside its cells. */
#define PHASE_WORK 200
/* On a finite grid it also costs by area, unless an engine that skips empty space is cheaper. */
#define DENSE_CELLS_PER_WORK 32
#define SPARSE_PHASE_WORK 1000

struct phases {
    struct shape now, next, bare, changed, scratch;
    struct shape rotor;   /* the cells that have changed so far */
    struct shape pending; /* more of them, kept apart so that a large rotor is seldom copied */
    size_t merges;        /* into `pending` */
    struct box around;
    uint64_t changes;
};

static void merge_pending(struct lab *lab, struct phases *phases) {
    shape_combine(lab, spots_of(&phases->rotor), spots_of(&phases->pending), IN_EITHER,
                  &phases->scratch);
    shape_swap(&phases->rotor, &phases->scratch);
    phases->pending.count = phases->merges = 0;
}

static void note_changes(struct lab *lab, struct phases *phases) {
    shape_combine(lab, spots_of(&phases->now), spots_of(&phases->bare), ONLY_IN_A | ONLY_IN_B,
                  &phases->changed);
    shape_mask(&phases->changed, 0);
    phases->changes += phases->changed.count;
    shape_combine(lab, spots_of(&phases->pending), spots_of(&phases->changed), IN_EITHER,
                  &phases->scratch);
    shape_swap(&phases->pending, &phases->scratch);
    if (++phases->merges * phases->pending.count >= phases->rotor.count)
        merge_pending(lab, phases);
}

static void note_phase(struct phases *phases, bool moves, zoe_profile *profile) {
    struct box box = spots_box(spots_of(&phases->now));
    phases->around = moves ? box : box_around(phases->around, box);
    profile->width = MAX(
        profile->width, (uint64_t)(phases->around.last[AXIS_X] - phases->around.first[AXIS_X] + 1));
    profile->height = MAX(profile->height, (uint64_t)(phases->around.last[AXIS_Y] -
                                                      phases->around.first[AXIS_Y] + 1));
    profile->least_population = MIN(profile->least_population, phases->now.count);
    profile->most_population = MAX(profile->most_population, phases->now.count);
}

bool profile_loop(struct lab *lab, const zoe_pattern *first, int64_t period, bool moves,
                  zoe_profile *out, struct spelling *spelling) {
    const struct grid *grid = &first->rule->grid;
    double population = integer_roughly(first->extent.population.value);
    double area = (double)grid->size[AXIS_X] * (double)grid->size[AXIS_Y];
    bool is_sparse = area / DENSE_CELLS_PER_WORK > SPARSE_PHASE_WORK + population;
    double fetch =
        PHASE_WORK + (is_sparse ? SPARSE_PHASE_WORK + population : area / DENSE_CELLS_PER_WORK);
    if ((double)period * (fetch + 2 * population) > (double)lab->work_left)
        return false;
    zoe_profile profile = {.least_population = UINT64_MAX};
    struct phases phases = {.around = EMPTY_BOX};
    zoe_world *world = lab_world(lab, first,
                                 is_sparse && dense_engine.supports(first->rule) ? ZOE_ENGINE_HASH
                                                                                 : ZOE_ENGINE_AUTO);
    bool listed = shape_of_pattern(lab, first, &first->extent, &phases.now);
    for (int64_t phase = 0; phase < period && listed && lab_spend(lab, (size_t)fetch); phase++) {
        note_phase(&phases, moves, &profile);
        if (!grid_is_bounded(grid))
            spelling_consider(lab, spelling, spots_of(&phases.now));
        lab_advance(lab, world, 1);
        zoe_pattern *next = lab_snapshot(lab, world);
        listed = next && shape_of_pattern(lab, next, &first->extent, &phases.next);
        zoe_pattern_free(next);
        /* Only the next phase's spelling needs to know its generation. */
        phases.bare.count = 0;
        shape_add(lab, &phases.bare, spots_of(&phases.next), 0);
        shape_mask(&phases.bare, STATE_PART);
        shape_mask(&phases.now, STATE_PART);
        note_changes(lab, &phases);
        shape_swap(&phases.now, &phases.next);
    }
    merge_pending(lab, &phases);
    shape_mask(&phases.now, 0);
    shape_combine(lab, spots_of(&phases.now), spots_of(&phases.rotor), ONLY_IN_A, &phases.scratch);
    /* The cells that a ship passes through in a period depend on the phase that it starts from. */
    profile.stator = moves ? 0 : phases.scratch.count;
    profile.rotor = moves ? 0 : phases.rotor.count;
    profile.heat = (double)phases.changes / (double)period;
    profile.volatility =
        moves ? 1 : (double)profile.rotor / (double)MAX(profile.rotor + profile.stator, 1);
    *out = profile;

    shapes_free(lab, (struct shape *[]){&phases.now, &phases.next, &phases.bare, &phases.changed,
                                        &phases.scratch, &phases.rotor, &phases.pending, NULL});
    zoe_world_free(world);
    return listed && lab_ok(lab);
}
