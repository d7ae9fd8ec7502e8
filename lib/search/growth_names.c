#include "search/growth_names.h"

#include "search/digest.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* These are Catagolue's. */
#define PERIOD_LIMIT 4800
#define LINEAR_SAMPLES (3 * PERIOD_LIMIT)
#define POWER_SAMPLES 8000
#define POWER_STRIDE 128

/* Generations in which any debris from cutting the object out can settle. */
#define WARM_UP 5000
/* Running a pattern costs by its distinct squares: few if it is regular, however large. Work is
 * counted in generations times the nodes that the pattern has beyond the free ones. */
#define FREE_NODES 400
#define LINEAR_WORK 4e6
#define POWER_WORK 2e7
#define GENERATIONS_PER_CHARGE 1024

struct sampler {
    struct lab *lab;
    zoe_world *world;
    double work_left;
    int64_t uncharged;
};

static bool run_for(struct sampler *sampler, int64_t generations) {
    lab_advance(sampler->lab, sampler->world, generations);
    sampler->uncharged += generations;
    if (sampler->uncharged >= GENERATIONS_PER_CHARGE) {
        zoe_pattern *now = lab_snapshot(sampler->lab, sampler->world);
        if (now)
            sampler->work_left -=
                (double)sampler->uncharged * fmax((double)now->tree.nodes.count - FREE_NODES, 0);
        zoe_pattern_free(now);
        sampler->uncharged = 0;
    }
    return lab_ok(sampler->lab) && sampler->work_left >= 0;
}

/* Returns how many the work allowed. */
static int take_samples(struct sampler *sampler, int64_t stride, int wanted, int64_t *populations) {
    int count = 0;
    for (zoe_extent extent; count < wanted && run_for(sampler, stride) &&
                            lab_measure(sampler->lab, sampler->world, &extent);)
        populations[count++] = mpz_get_si(extent.population->value);
    return count;
}

/* Whether the gain in `period` generations is the same `later` generations on. */
static bool gain_repeats(const int64_t *populations, int period, int later) {
    for (const int64_t *at = populations; at < populations + PERIOD_LIMIT; at++)
        if (at[later + period] - at[later] != at[period] - at[0])
            return false;
    return true;
}

/* False if the population has no period. */
static bool name_linear_growth(const int64_t *populations, struct growth_name *out) {
    int period = 1, subperiod = 1;
    while (period < PERIOD_LIMIT && !gain_repeats(populations, period, period))
        period++;
    if (period == PERIOD_LIMIT)
        return false;
    while (!gain_repeats(populations, period, subperiod))
        subperiod++;
    uint32_t moments[3] = {0}; /* which overflow, as Catagolue's do */
    for (int t = 0; t < period; t++) {
        uint32_t gain = (uint32_t)(populations[t + subperiod] - populations[t]);
        moments[0] += gain;
        moments[1] += gain * gain;
        moments[2] += gain * gain * gain;
    }
    char text[32];
    snprintf(text, sizeof text, "%" PRId32 "#%" PRId32, (int32_t)moments[1], (int32_t)moments[2]);
    snprintf(out->text, sizeof out->text, "yl%d_%d_%" PRId32 "_%s", period, subperiod,
             (int32_t)moments[0], md5_of(text).hex);
    out->kind = moments[0] ? GROWTH_LINEAR : GROWTH_NONE;
    return true;
}

/* Least squares, of the logarithm of the running total against that of `first` + i * `stride`. */
static double slope_of(const int64_t *populations, double first, double stride) {
    double total = 1, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
    for (int i = 0; i < POWER_SAMPLES; i++) {
        total += (double)populations[i];
        double x = log(first + i * stride), y = log(total);
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
    }
    return (POWER_SAMPLES * sum_xy - sum_x * sum_y) / (POWER_SAMPLES * sum_xx - sum_x * sum_x);
}

static const char *power_name(const int64_t *populations) {
    if (slope_of(populations, 1, 1) < 1.15)
        return PATHOLOGICAL;
    double slope = slope_of(populations, PERIOD_LIMIT, POWER_STRIDE);
    return slope < 1.65  ? "zz_REPLICATOR"
           : slope < 2.1 ? "zz_LINEAR"
           : slope < 2.9 ? "zz_EXPLOSIVE"
                         : "zz_QUADRATIC";
}

static double peak_of(const int64_t *populations, int first, int end) {
    int64_t peak = 1;
    for (int i = first; i < end; i++)
        peak = MAX(peak, populations[i]);
    return (double)peak;
}

/* Chaos that is too large to follow so far is named by the power at which it was last growing. */
static void name_power_growth(const int64_t *populations, int count, int64_t age,
                              struct growth_name *out) {
    int half = count / 2;
    double power = log(peak_of(populations, half, count) / peak_of(populations, 0, half)) /
                   log((double)(age + (int64_t)count * POWER_STRIDE + 1) /
                       (double)(age + (int64_t)half * POWER_STRIDE));
    bool grows = power > 0.25;
    const char *name = count == POWER_SAMPLES ? power_name(populations)
                       : !grows               ? PATHOLOGICAL
                       : power < 1.25         ? "zz_LINEAR"
                                              : "zz_EXPLOSIVE";
    bool is_sure = grows && (count == POWER_SAMPLES || strcmp(name, "zz_EXPLOSIVE") == 0);
    out->kind = is_sure ? GROWTH_UNENDING : GROWTH_DOUBTFUL;
    snprintf(out->text, sizeof out->text, "%s", name);
}

struct growth_name name_growth(struct lab *lab, const zoe_pattern *pattern, int64_t age) {
    struct growth_name name = {GROWTH_NONE};
    struct buffer store = {0};
    if (!lab_reserve(lab, &store, LINEAR_SAMPLES * sizeof(int64_t)))
        return name;
    /* Tiles are the engine for going a generation at a time. */
    struct sampler sampler = {lab, lab_world(lab, pattern, ZOE_ENGINE_TILES), LINEAR_WORK};
    int64_t *populations = store.data;
    const int parts = 10;
    bool is_linear = take_samples(&sampler, WARM_UP / parts, parts, populations) == parts &&
                     take_samples(&sampler, 1, LINEAR_SAMPLES, populations) == LINEAR_SAMPLES &&
                     name_linear_growth(populations, &name);
    zoe_world_free(sampler.world);
    if (!is_linear) {
        sampler = (struct sampler){lab, lab_world(lab, pattern, ZOE_ENGINE_AUTO), POWER_WORK};
        int count = take_samples(&sampler, POWER_STRIDE, POWER_SAMPLES, populations);
        name_power_growth(populations, count, age, &name);
        zoe_world_free(sampler.world);
    }
    buffer_free(lab->ctx, &store);
    return name;
}
