/* Advancing a world, without going round the same loop twice.
 *
 * Everything on a finite grid ends in a loop, and a bounded side keeps HashLife from leaping over
 * one. So a long run on a bounded grid stops at regular strides to compare
 * its cells with a marker, which moves up after 1, 2, 4, ... strides (Brent's method). Once they
 * match, all further whole loops are skipped. */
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

/* A lack of memory here only means that no loop is found. */
static bool loop_has_closed(zoe_world *world, struct loop_watch *watch, zoe_job *job) {
    watch->strides++;
    bool may_match = watch->marker &&
                     mpz_congruent_2exp_p(world->generation.value, watch->marker->generation.value,
                                          world->setup.rule->alternates) &&
                     world_measure(world, NULL) == ZOE_OK &&
                     extents_equal(&world->extent, &watch->marker->extent);
    bool moves = watch->strides >= watch->patience, matches = false;
    zoe_pattern *now = NULL;
    if ((!may_match && !moves) || world_cells(world, job, &now, NULL) != ZOE_OK)
        return false;
    matches = may_match &&
              patterns_equal_but_for_drift(now, watch->marker, &matches, NULL) == ZOE_OK && matches;
    if (moves && !matches) {
        zoe_pattern_free(watch->marker);
        *watch = (struct loop_watch){now, .patience = watch->patience * 2};
    } else {
        zoe_pattern_free(now);
    }
    return matches;
}

static void skip_whole_loops(zoe_world *world, const zoe_pattern *marker, mpz_t remaining) {
    mpz_t period;
    mpz_init(period);
    mpz_sub(period, world->generation.value, marker->generation.value);
    mpz_add(world->generation.value, world->generation.value, remaining);
    mpz_mod(remaining, remaining, period);
    mpz_sub(world->generation.value, world->generation.value, remaining);
    mpz_clear(period);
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
        if (loop_has_closed(world, &watch, job)) {
            skip_whole_loops(world, watch.marker, remaining);
            break;
        }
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
    mpz_t remaining, none;
    mpz_init_set(remaining, generations->value);
    mpz_init(none);
    zoe_status status = grid_is_bounded(&world->setup.rule->grid)
                            ? run_watching(world, remaining, job, err)
                            : ZOE_OK;
    if (status == ZOE_OK)
        status = world_run(world, remaining, none, INFINITY, job, err);
    mpz_clears(remaining, none, NULL);
    return status;
}
