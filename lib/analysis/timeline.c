#include "analysis/timeline.h"

#include "analysis/numbers.h"
#include "base/random.h"
#include "pattern/scan.h"
#include "world/world.h"

#define MAX_HASHED_CELLS 100000000

zoe_world *lab_world(struct lab *lab, const zoe_pattern *pattern, zoe_engine engine) {
    zoe_world *world = NULL;
    if (lab_ok(lab))
        lab_note(lab, zoe_world_new(pattern, engine, lab->job, &world, lab->err));
    return world;
}

bool lab_advance(struct lab *lab, zoe_world *world, int64_t generations) {
    if (!lab_ok(lab))
        return false;
    zoe_int count;
    mpz_init_set_si(count.value, generations);
    lab_note(lab, zoe_world_advance(world, &count, lab->job, lab->err));
    mpz_clear(count.value);
    return lab_ok(lab);
}

bool lab_measure(struct lab *lab, zoe_world *world, zoe_extent *out) {
    return lab_ok(lab) && lab_note(lab, zoe_world_measure(world, out, lab->err));
}

zoe_pattern *lab_snapshot(struct lab *lab, zoe_world *world) {
    zoe_pattern *pattern = NULL;
    if (lab_ok(lab))
        lab_note(lab, world_cells(world, lab->job, &pattern, lab->err));
    return pattern;
}

zoe_pattern *pattern_after(struct lab *lab, const zoe_pattern *pattern, int64_t generations) {
    zoe_world *world = lab_world(lab, pattern, ZOE_ENGINE_AUTO);
    lab_advance(lab, world, generations);
    zoe_pattern *later = lab_snapshot(lab, world);
    zoe_world_free(world);
    return later;
}

bool shape_after(struct lab *lab, const zoe_pattern *pattern, const struct extent *origin,
                 int64_t generations, struct shape *out) {
    zoe_pattern *later = pattern_after(lab, pattern, generations);
    bool listed = later && shape_of_pattern(lab, later, origin, out);
    zoe_pattern_free(later);
    return listed;
}

static uint64_t hash_in(uint64_t hash, uint64_t word) {
    return random_next(&(struct random){hash ^ word});
}

static uint64_t hash_number(uint64_t hash, const zoe_int *number) {
    return hash_in(hash, (uint64_t)mpz_get_si(number->value));
}

uint64_t extent_hash(zoe_extent extent, const struct grid *grid) {
    uint64_t hash = hash_number(0, extent.population);
    hash = hash_number(hash_number(hash, extent.width), extent.height);
    hash = grid->size[AXIS_X] ? hash_number(hash, extent.x) : hash;
    return grid->size[AXIS_Y] ? hash_number(hash, extent.y) : hash;
}

static bool hash_run(void *user, int64_t x, int64_t y, int64_t length, uint8_t state) {
    *(uint64_t *)user += mix(mix((uint64_t)x, (uint64_t)y), (uint64_t)length << 8 | state);
    return true;
}

uint64_t pattern_hash(struct lab *lab, const zoe_pattern *pattern) {
    if (!lab_ok(lab))
        return 0;
    uint64_t runs = pattern_parities(lab, pattern);
    /* A pattern too large to list is told by its extent alone, which only costs more checks. */
    const struct extent *extent = &pattern->extent;
    if (pattern->cells.level <= MAX_SCAN_LEVEL &&
        mpz_cmp_ui(extent->population.value, MAX_HASHED_CELLS) <= 0)
        lab_note(lab, zoe_pattern_each_run(pattern, hash_run, &runs, lab->err));
    return hash_in(extent_hash(extent_view(extent), &pattern->rule->grid), runs);
}

/* Whether `b` has the cells of `a`, moved only along unbounded sides, and so their future. */
static bool recurs_in(struct lab *lab, const zoe_pattern *a, const zoe_pattern *b) {
    bool equal = false;
    return lab_ok(lab) && pattern_parities(lab, a) == pattern_parities(lab, b) &&
           lab_note(lab, patterns_equal_but_for_drift(a, b, &equal, lab->err)) && equal;
}

struct moment {
    zoe_pattern *pattern, *later;
};

static void moment_free(struct moment moment) {
    zoe_pattern_free(moment.pattern);
    zoe_pattern_free(moment.later);
}

int64_t first_to_pass(struct lab *lab, const zoe_pattern *start, int64_t first, int64_t last,
                      int64_t lead, pattern_test *test, void *user) {
    if (first >= last)
        return last;
    /* Each try runs on from the latest that failed, so all together run the range once. */
    struct moment failed = {pattern_after(lab, start, first), NULL};
    failed.later = lead ? pattern_after(lab, failed.pattern, lead) : NULL;
    if (!lab_ok(lab) || test(user, first, failed.pattern, failed.later))
        last = first;
    while (last - first > 1 && lab_ok(lab)) {
        int64_t step = (last - first) / 2;
        struct moment tried = {pattern_after(lab, failed.pattern, step),
                               lead ? pattern_after(lab, failed.later, step) : NULL};
        if (!lab_ok(lab) || test(user, first + step, tried.pattern, tried.later)) {
            last = first + step;
            moment_free(tried);
        } else {
            first += step;
            moment_free(failed);
            failed = tried;
        }
    }
    moment_free(failed);
    return last;
}

static bool is_in_loop(void *lab, int64_t generation, const zoe_pattern *pattern,
                       const zoe_pattern *later) {
    (void)generation;
    return recurs_in(lab, pattern, later);
}

/* Fills in the loop's period and displacement, if `now` recurs after that period. */
static bool try_period(struct lab *lab, const zoe_pattern *now, int64_t period, zoe_loop *out) {
    zoe_pattern *later = pattern_after(lab, now, period);
    bool recurs = recurs_in(lab, now, later);
    if (recurs) {
        mpz_t move;
        mpz_init(move);
        out->period = period;
        mpz_sub(move, later->extent.start[AXIS_X].value, now->extent.start[AXIS_X].value);
        out->dx = mpz_get_si(move);
        mpz_sub(move, later->extent.start[AXIS_Y].value, now->extent.start[AXIS_Y].value);
        out->dy = mpz_get_si(move);
        mpz_clear(move);
    }
    zoe_pattern_free(later);
    return recurs;
}

bool confirm_loop(struct lab *lab, const zoe_pattern *start, const zoe_pattern *now,
                  int64_t generation, int64_t multiple, zoe_loop *out) {
    zoe_loop loop = {0};
    if (!try_period(lab, now, multiple, &loop))
        return false;
    for (int64_t rest = multiple; rest > 1 && lab_ok(lab);) {
        int64_t prime = take_prime(&rest);
        if (!try_period(lab, now, loop.period / prime, &loop))
            while (rest % prime == 0)
                rest /= prime;
    }
    loop.first = first_to_pass(lab, start, 0, generation, loop.period, is_in_loop, lab);
    if (lab_ok(lab))
        *out = loop;
    return lab_ok(lab);
}
