/* Advancing a world, without going round the same loop twice.
 *
 * Everything on a finite grid ends in a loop, and a bounded side keeps HashLife from leaping over
 * one. So a long run on a bounded grid stops at regular strides to compare
 * its cells with a marker, which moves up after 1, 2, 4, ... strides (Brent's method). Once they
 * match, all further whole loops are skipped. Along an unbounded side they may match
 * after a drift, and so a Larger than Life ship, which has no HashLife, leaps too. */
#include "base/error.h"
#include "world/world.h"

#include <math.h>

#define SHORTEST_LEAP 16
#define SHORTEST_STRIDE UINT64_C(4096)
#define SHORTEST_WATCHED_RUN (16 * SHORTEST_STRIDE)
/* Strides double while they are quicker than the first of these, so as not to hold HashLife back,
 * and start again from the shortest if one outlasts the second. */
#define QUICK_STRIDE_SECONDS 0.002
#define SLOW_STRIDE_SECONDS 0.1

struct loop_watch {
    zoe_pattern *marker;
    uint64_t strides, patience; /* since the marker, and until it moves */
};

static bool may_match(zoe_world *world, const zoe_pattern *marker) {
    const zoe_rule *rule = world->setup.rule;
    if (!mpz_congruent_2exp_p(world->generation.value, marker->generation.value,
                              rule->alternates) ||
        world_measure(world, NULL) != ZOE_OK)
        return false;
    const struct extent *now = &world->extent, *then = &marker->extent;
    bool same = zoe_int_compare(&now->population, &then->population) == 0;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        /* On a triangular grid, an odd drift would turn the cells over. */
        mpz_srcptr start = now->start[axis].value, old_start = then->start[axis].value;
        same = same && zoe_int_compare(&now->size[axis], &then->size[axis]) == 0 &&
               (rule->grid.size[axis]
                    ? mpz_cmp(start, old_start) == 0
                    : mpz_congruent_2exp_p(start, old_start, rule->family == FAMILY_RANGED));
    }
    return same;
}

/* `now` is the world's cells, and is moved to where the last whole loop ends. */
static bool skip_whole_loops(zoe_world *world, zoe_pattern *now, const zoe_pattern *marker,
                             mpz_t remaining, zoe_job *job) {
    mpz_t period, loops, start;
    mpz_inits(period, loops, start, NULL);
    mpz_sub(period, now->generation.value, marker->generation.value);
    mpz_fdiv_q(loops, remaining, period);
    mpz_addmul(now->generation.value, loops, period);
    bool skipped = extents_equal(&now->extent, &marker->extent);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_sub(start, now->extent.start[axis].value, marker->extent.start[axis].value);
        mpz_mul(start, start, loops);
        mpz_add(start, start, now->extent.start[axis].value);
        pattern_move_to(now, axis, start);
    }
    struct engine *moved = NULL;
    if (!skipped &&
        engine_new(world->engine->ops, &world->setup, now, job, &moved, NULL) == ZOE_OK) {
        world_hand_over(world, moved);
        world->measured = false;
        skipped = true;
    }
    if (skipped) {
        mpz_set(world->generation.value, now->generation.value);
        mpz_mod(remaining, remaining, period);
    }
    mpz_clears(period, loops, start, NULL);
    return skipped;
}

/* A lack of memory here only means that no loop is skipped. */
static bool skips_loops(zoe_world *world, struct loop_watch *watch, mpz_t remaining, zoe_job *job) {
    watch->strides++;
    bool matches = watch->marker && may_match(world, watch->marker),
         moves = watch->strides >= watch->patience;
    zoe_pattern *now = NULL;
    if ((!matches && !moves) || world_cells(world, job, &now, NULL) != ZOE_OK)
        return false;
    matches = matches &&
              patterns_equal_but_for_drift(now, watch->marker, &matches, NULL) == ZOE_OK && matches;
    bool skipped = matches && skip_whole_loops(world, now, watch->marker, remaining, job);
    if (moves && !matches) {
        zoe_pattern_free(watch->marker);
        *watch = (struct loop_watch){now, .patience = watch->patience * 2};
    } else {
        zoe_pattern_free(now);
    }
    return skipped;
}

/* Leaves in `remaining` what is still to be run. */
static zoe_status run_watching(zoe_world *world, mpz_t remaining, zoe_job *job, zoe_error *err) {
    struct loop_watch watch = {.patience = 1};
    zoe_status status = ZOE_OK;
    mpz_t part;
    mpz_init(part);
    for (uint64_t stride = SHORTEST_STRIDE; mpz_cmp_ui(remaining, SHORTEST_WATCHED_RUN) > 0;) {
        mpz_set_ui(part, MIN(stride, generations_at_hand(remaining)));
        mpz_sub(remaining, remaining, part);
        double start = clock_seconds();
        double until = stride > SHORTEST_STRIDE ? start + SLOW_STRIDE_SECONDS : INFINITY;
        status = world_run(world, part, remaining, until, job, err);
        mpz_add(remaining, remaining, part);
        if (status != ZOE_OK)
            break;
        if (mpz_sgn(part)) {
            stride = SHORTEST_STRIDE;
            watch.patience = 1;
        } else if (clock_seconds() - start < QUICK_STRIDE_SECONDS && stride < UINT64_MAX / 2) {
            stride *= 2;
        }
        if (skips_loops(world, &watch, remaining, job))
            break;
    }
    mpz_clear(part);
    zoe_pattern_free(watch.marker);
    return status;
}

void zoe_world_expect(zoe_world *world, const zoe_int *generations) {
    world->expected = integer_roughly(generations->value);
}

zoe_status zoe_world_advance(zoe_world *world, const zoe_int *generations, zoe_job *job,
                             zoe_error *err) {
    if (zoe_int_sign(generations) < 0)
        return FAIL(err, ZOE_E_RANGE, "a world cannot run backwards");
    double asked = integer_roughly(generations->value);
    world->choice.steps_are_short = asked < SHORTEST_LEAP;
    world->expected = fmax(world->expected - asked, 0);
    const zoe_rule *rule = world->setup.rule;
    bool is_watched = grid_is_bounded(&rule->grid) || rule->family == FAMILY_RANGED;
    mpz_t remaining, none;
    mpz_init_set(remaining, generations->value);
    mpz_init(none);
    zoe_status status = is_watched ? run_watching(world, remaining, job, err) : ZOE_OK;
    if (status == ZOE_OK)
        status = world_run(world, remaining, none, INFINITY, job, err);
    mpz_clears(remaining, none, NULL);
    return status;
}
