/* Advancing a world, without going round the same loop twice.
 *
 * Everything on a finite grid ends in a loop. A long run there stops at regular strides to compare
 * its cells with a marker, which moves up after 1, 2, 4, ... strides (Brent's method). Once they
 * match, all further whole loops are skipped. */
#include "base/error.h"
#include "world/world.h"

#define SHORTEST_STRIDE 4096
/* Shorter runs are not watched. */
#define FEWEST_STRIDES 16

struct loop_watch {
    zoe_pattern *marker;
    uint64_t strides, patience; /* since the marker, and until it moves */
};

/* A lack of memory here only means that no loop is found. */
static bool loop_has_closed(zoe_world *world, struct loop_watch *watch, zoe_job *job) {
    watch->strides++;
    bool may_match = watch->marker && world_measure(world, NULL) == ZOE_OK &&
                     extents_equal(&world->extent, &watch->marker->extent);
    bool moves = watch->strides >= watch->patience, matches = false;
    zoe_pattern *now = NULL;
    if ((!may_match && !moves) || world_cells(world, job, &now, NULL) != ZOE_OK)
        return false;
    matches = may_match && patterns_equal(now, watch->marker, &matches, NULL) == ZOE_OK && matches;
    if (moves && !matches) {
        zoe_pattern_free(watch->marker);
        *watch = (struct loop_watch){now, .patience = watch->patience * 2};
    } else {
        zoe_pattern_free(now);
    }
    return matches;
}

/* Leaves in `remaining` what is still to be run. */
static zoe_status skip_loops(zoe_world *world, mpz_t remaining, zoe_job *job, zoe_error *err) {
    const int64_t *size = world->setup.grid.size;
    /* Not so short as to hold back HashLife, which can leap the width of a grid. */
    uint64_t stride = MAX(SHORTEST_STRIDE, UINT64_C(1) << highest_bit(MIN(size[0], size[1])));
    struct loop_watch watch = {.patience = 1};
    zoe_status status = ZOE_OK;
    mpz_t part;
    mpz_init(part);
    while (status == ZOE_OK && mpz_cmp_ui(remaining, FEWEST_STRIDES * stride) > 0) {
        mpz_set_ui(part, stride);
        mpz_sub_ui(remaining, remaining, stride);
        status = world_run(world, part, remaining, job, err);
        if (status == ZOE_OK && loop_has_closed(world, &watch, job)) {
            mpz_sub(part, world->generation.value, watch.marker->generation.value);
            mpz_add(world->generation.value, world->generation.value, remaining);
            mpz_mod(remaining, remaining, part);
            mpz_sub(world->generation.value, world->generation.value, remaining);
            break;
        }
    }
    mpz_clear(part);
    zoe_pattern_free(watch.marker);
    return status;
}

zoe_status zoe_world_advance(zoe_world *world, const zoe_int *generations, zoe_job *job,
                             zoe_error *err) {
    if (zoe_int_sign(generations) < 0)
        return FAIL(err, ZOE_E_RANGE, "a world cannot run backwards");
    mpz_t remaining, none;
    mpz_init_set(remaining, generations->value);
    mpz_init(none);
    zoe_status status =
        grid_is_finite(&world->setup.grid) ? skip_loops(world, remaining, job, err) : ZOE_OK;
    if (status == ZOE_OK)
        status = world_run(world, remaining, none, job, err);
    mpz_clears(remaining, none, NULL);
    return status;
}
