#include "analysis/periods.h"

#include "analysis/effort.h"
#include "pattern/scan.h"

#define MOST_BABY_STEPS 1024
#define MOST_TILED_CELLS 1000000
/* The work of looking at a pattern once: a fixed part, and a part by population. */
#define LOOK_WORK 32
#define CELLS_PER_SINGLE_STEP_WORK 8
#define CELLS_PER_LEAP_WORK 4
#define SINGLE_STEPS_PER_LEAP 4

/* For going a generation at a time, which is HashLife's worst case. */
static zoe_world *stepping_world(struct lab *lab, const zoe_pattern *pattern) {
    bool suits_tiles = !grid_is_finite(&pattern->rule->grid) &&
                       pattern->cells.level < MAX_SCAN_LEVEL &&
                       mpz_cmp_ui(pattern->extent.population.value, MOST_TILED_CELLS) <= 0;
    return lab_world(lab, pattern, suits_tiles ? ZOE_ENGINE_TILES : ZOE_ENGINE_AUTO);
}

static bool spend_on_look(struct lab *lab, zoe_extent extent, double cells_per_work) {
    double work = LOOK_WORK + integer_roughly(extent.population->value) / cells_per_work;
    return lab_spend(lab, (size_t)MIN(work, 0x1p60));
}

static uint64_t look_closely(struct lab *lab, zoe_world *world) {
    zoe_pattern *pattern = lab_snapshot(lab, world);
    if (pattern)
        spend_on_look(lab, zoe_pattern_extent(pattern), 1);
    uint64_t hash = pattern_hash(lab, pattern);
    zoe_pattern_free(pattern);
    return hash;
}

static uint64_t glance(struct lab *lab, zoe_world *world, const struct grid *grid,
                       double cells_per_work) {
    zoe_extent extent;
    return lab_measure(lab, world, &extent) && spend_on_look(lab, extent, cells_per_work)
               ? extent_hash(extent, grid)
               : 0;
}

/* The first generations of a run, one by one. */
struct babies {
    int64_t count;
    uint64_t glances[MOST_BABY_STEPS], hashes[MOST_BABY_STEPS];
    /* Hashes cost more, so each is 0 until it is needed. Another world follows to work it out. */
    zoe_world *follower;
    int64_t followed;
};

static uint64_t baby_hash(struct lab *lab, struct babies *babies, const zoe_pattern *first,
                          int64_t index) {
    if (babies->hashes[index])
        return babies->hashes[index];
    if (!babies->follower || index < babies->followed) {
        zoe_world_free(babies->follower);
        babies->follower = stepping_world(lab, first);
        babies->followed = 0;
    }
    lab_advance(lab, babies->follower, index - babies->followed);
    babies->followed = index;
    return babies->hashes[index] = look_closely(lab, babies->follower);
}

/* The baby that the world is like, or -1. */
static int64_t find_twin(struct lab *lab, struct babies *babies, const zoe_pattern *first,
                         zoe_world *world) {
    uint64_t seen = glance(lab, world, &first->rule->grid, CELLS_PER_LEAP_WORK), hash = 0;
    for (int64_t i = 0; i < babies->count && lab_ok(lab); i++) {
        if (babies->glances[i] != seen)
            continue;
        hash = hash ? hash : look_closely(lab, world);
        if (baby_hash(lab, babies, first, i) == hash)
            return i;
    }
    return -1;
}

/* Baby steps and giant steps: after n single generations, one in every n is sure to meet one of
 * those within a period. So the engine runs at full speed, and is looked at 2 sqrt(length) times.
 */
int64_t run_until_repeat(struct lab *lab, zoe_world *world, const zoe_pattern *now, int64_t length,
                         size_t leap_work, int64_t *run) {
    struct babies babies = {.count = 1};
    while (babies.count * babies.count < length && babies.count < MOST_BABY_STEPS)
        babies.count *= 2;
    double cells_per_work = CELLS_PER_SINGLE_STEP_WORK / single_step_effort(now->rule);
    zoe_world *stepper = stepping_world(lab, now);
    for (int64_t i = 0; i < babies.count && lab_spend(lab, leap_work / SINGLE_STEPS_PER_LEAP);
         i++) {
        babies.glances[i] = glance(lab, stepper, &now->rule->grid, cells_per_work);
        lab_advance(lab, stepper, 1);
    }
    zoe_world_free(stepper);
    zoe_int whole;
    mpz_init_set_si(whole.value, length);
    zoe_world_expect(world, &whole);
    mpz_clear(whole.value);
    lab_advance(lab, world, *run = babies.count);
    int64_t twin = -1;
    while ((twin = find_twin(lab, &babies, now, world)) < 0 && *run < length &&
           lab_spend(lab, leap_work)) {
        int64_t step = MIN(babies.count, length - *run);
        lab_advance(lab, world, step);
        *run += step;
    }
    zoe_world_free(babies.follower);
    return twin >= 0 && lab_ok(lab) ? *run - twin : 0;
}

/* Whether each phase of the period gains as much each time. The phases need not gain alike: a
 * stream of ships that pulse in step makes ever larger waves. `from` is where to look first, and
 * is left where the test failed, which is where the next period is likeliest to fail too. */
static bool gains_steadily(const int64_t *populations, int64_t count, int64_t period,
                           int64_t *from) {
    int64_t span = count - 2 * period;
    for (int64_t i = 0, at = *from % span; i < span; i++, at = at + 1 < span ? at + 1 : 0) {
        if (populations[at] + populations[at + 2 * period] != 2 * populations[at + period]) {
            *from = at;
            return false;
        }
    }
    return true;
}

struct trend population_trend(struct lab *lab, const zoe_pattern *now, int64_t length) {
    struct trend trend = {0};
    struct buffer store = {0};
    if (!lab_reserve(lab, &store, (size_t)length * sizeof(int64_t)))
        return trend;
    zoe_world *world = stepping_world(lab, now);
    int64_t *populations = store.data, from = 0;
    zoe_extent extent;
    for (int64_t i = 0; i < length && lab_measure(lab, world, &extent); i++) {
        populations[i] = mpz_get_si(extent.population->value);
        lab_advance(lab, world, 1);
    }
    for (int64_t period = 1; 5 * period <= 2 * length && !trend.period && lab_spend(lab, 1);
         period++)
        if (gains_steadily(populations, length, period, &from))
            trend = (struct trend){period, populations[period] - populations[0]};
    zoe_world_free(world);
    buffer_free(lab->ctx, &store);
    return trend;
}
