#include "analysis/periods.h"

#include "pattern/scan.h"

#define MOST_BABY_STEPS 1024
#define MOST_TILED_CELLS 1000000
/* The work of looking at a pattern once: a fixed part, and a part by population. */
#define LOOK_WORK 32
#define CELLS_PER_SINGLE_STEP_WORK 8
#define CELLS_PER_LEAP_WORK 2

/* For going a generation at a time, which is HashLife's worst case. */
static zoe_world *stepping_world(struct lab *lab, const zoe_pattern *pattern) {
    bool suits_tiles = !grid_is_bounded(&pattern->rule.grid) &&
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
    /* Hashes cost more, so a second world follows to work them out only as far as needed. */
    zoe_world *follower;
    int64_t hashed;
};

static uint64_t baby_hash(struct lab *lab, struct babies *babies, const zoe_pattern *first,
                          int64_t index) {
    if (!babies->follower)
        babies->follower = stepping_world(lab, first);
    for (; babies->hashed <= index; babies->hashed++) {
        babies->hashes[babies->hashed] = look_closely(lab, babies->follower);
        lab_advance(lab, babies->follower, 1);
    }
    return babies->hashes[index];
}

/* The baby that the world is like, or -1. */
static int64_t find_twin(struct lab *lab, struct babies *babies, const zoe_pattern *first,
                         zoe_world *world) {
    uint64_t seen = glance(lab, world, &first->rule.grid, CELLS_PER_LEAP_WORK), hash = 0;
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
                         int64_t *run) {
    struct babies babies = {.count = 1};
    while (babies.count * babies.count < length && babies.count < MOST_BABY_STEPS)
        babies.count *= 2;
    zoe_world *stepper = stepping_world(lab, now);
    for (int64_t i = 0; i < babies.count; i++) {
        babies.glances[i] = glance(lab, stepper, &now->rule.grid, CELLS_PER_SINGLE_STEP_WORK);
        lab_advance(lab, stepper, 1);
    }
    zoe_world_free(stepper);
    lab_advance(lab, world, *run = babies.count);
    int64_t twin = -1;
    while ((twin = find_twin(lab, &babies, now, world)) < 0 && *run < length && lab_ok(lab)) {
        int64_t step = MIN(babies.count, length - *run);
        lab_advance(lab, world, step);
        *run += step;
    }
    zoe_world_free(babies.follower);
    return twin >= 0 && lab_ok(lab) ? *run - twin : 0;
}

/* A sequence's shortest period is its length less its longest border, as Knuth, Morris and Pratt
 * find it. */
static int64_t shortest_period(const int64_t *values, int64_t count, int64_t *borders) {
    borders[0] = 0;
    for (int64_t i = 1; i < count; i++) {
        int64_t border = borders[i - 1];
        while (border && values[i] != values[border])
            border = borders[border - 1];
        borders[i] = border + (values[i] == values[border]);
    }
    return count - borders[count - 1];
}

struct trend population_trend(struct lab *lab, const zoe_pattern *now, int64_t length) {
    struct trend trend = {0};
    struct buffer store = {0};
    zoe_world *world = stepping_world(lab, now);
    lab_reserve(lab, &store, 2 * (size_t)length * sizeof(int64_t));
    int64_t *changes = store.data, population = mpz_get_si(now->extent.population.value);
    zoe_extent extent;
    for (int64_t i = 0;
         i < length && lab_advance(lab, world, 1) && lab_measure(lab, world, &extent); i++) {
        spend_on_look(lab, extent, CELLS_PER_SINGLE_STEP_WORK);
        changes[i] = mpz_get_si(extent.population->value) - population;
        population += changes[i];
    }
    int64_t period = lab_ok(lab) ? shortest_period(changes, length, changes + length) : length;
    /* The last third at least must be a repeat. */
    if (3 * period <= 2 * length)
        for (trend.period = period; period--;)
            trend.gain += changes[period];
    zoe_world_free(world);
    buffer_free(lab->ctx, &store);
    return trend;
}
