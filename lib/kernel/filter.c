#include "kernel/filter.h"

#include "base/common.h"

#include <stdlib.h>
#include <string.h>

/* What a running total costs, in taps. Along a row it takes several passes. */
#define TOTAL_COST 3
#define ROW_TOTAL_COST 10

/* Weights laid out at the window's stride, with room ahead of them for every difference. */
struct plan {
    const struct filter *filter;
    int32_t *weights; /* both sets, for each depth of the search */
    size_t length, centre;
    size_t directions[MAX_TOTALS];
    unsigned sets, best_choice;
    size_t best_cost;
};

static int32_t *weights_at(const struct plan *plan, unsigned depth) {
    return plan->weights + (size_t)depth * plan->sets * plan->length;
}

/* Returns how many of the differences are not 0. */
static size_t take_differences(const struct plan *plan, unsigned depth, size_t direction) {
    const int32_t *from = weights_at(plan, depth);
    int32_t *to = weights_at(plan, depth + 1);
    size_t taps = 0, length = plan->sets * plan->length;
    for (size_t i = 0; i < length; i++) {
        to[i] = from[i] - (i + direction < length ? from[i + direction] : 0);
        taps += to[i] != 0;
    }
    return taps;
}

/* Tries each subset of the directions from `next` on. */
static void search(struct plan *plan, unsigned depth, unsigned next, unsigned choice, size_t cost) {
    for (; next < MAX_TOTALS; next++) {
        size_t direction = plan->directions[next];
        size_t spent = cost + (direction == 1 ? ROW_TOTAL_COST : TOTAL_COST);
        if (spent + TAPS_AT_ONCE >= plan->best_cost)
            continue;
        size_t taps = take_differences(plan, depth, direction);
        if (spent + taps < plan->best_cost) {
            plan->best_cost = spent + taps;
            plan->best_choice = choice | 1U << next;
        }
        search(plan, depth + 1, next + 1, choice | 1U << next, spent);
    }
}

static bool list_taps(struct filter *filter, zoe_context *ctx, const struct plan *plan) {
    for (unsigned set = 0; set < plan->sets; set++) {
        const int32_t *weights = weights_at(plan, filter->total_count) + set * plan->length;
        size_t count = 0;
        for (size_t i = 0; i < plan->length; i++) {
            if (!weights[i])
                continue;
            if (!buffer_reserve(ctx, &filter->taps[set],
                                (count + TAPS_AT_ONCE) * sizeof(struct tap)))
                return false;
            ((struct tap *)filter->taps[set].data)[count++] =
                (struct tap){(int32_t)i - (int32_t)plan->centre, weights[i]};
        }
        filter->tap_count[set] = roundup(count, TAPS_AT_ONCE);
    }
    return true;
}

static bool find_taps(struct filter *filter, zoe_context *ctx) {
    const struct ranged *ranged = &filter->rule->ranged;
    size_t range = (size_t)ranged->range, side = 2 * range + 1, stride = filter->stride;
    struct plan plan = {
        .length = (side + FILTER_LEAD_ROWS) * stride,
        .centre = (FILTER_LEAD_ROWS + range) * stride + range,
        .directions = {stride, 1, stride + 1, stride - 1, stride, 1},
        .sets = 1 + filter->is_triangular,
    };
    struct buffer weights = {0};
    if (!buffer_resize(ctx, &weights, (MAX_TOTALS + 1) * plan.length * plan.sets * sizeof(int32_t)))
        return false;
    plan.weights = weights.data;
    for (unsigned set = 0; set < plan.sets; set++) {
        for (size_t i = 0; i < side * side; i++) {
            plan.weights[set * plan.length + (FILTER_LEAD_ROWS + i / side) * stride + i % side] =
                ranged->weights[set][i];
            plan.best_cost += ranged->weights[set][i] != 0;
        }
    }
    search(&plan, 0, 0, 0, 0);
    for (unsigned i = 0; i < MAX_TOTALS; i++) {
        if (plan.best_choice >> i & 1) {
            take_differences(&plan, filter->total_count, plan.directions[i]);
            filter->totals[filter->total_count++] = plan.directions[i];
        }
    }
    bool listed = list_taps(filter, ctx, &plan);
    buffer_free(ctx, &weights);
    return listed;
}

static bool find_runs(struct filter *filter, zoe_context *ctx, unsigned odd) {
    const struct ranged *ranged = &filter->rule->ranged;
    const uint8_t *outcomes = ranged->outcomes[odd && filter->rule->alternates];
    size_t count = 0;
    for (uint8_t state = 0; state < 2; state++) {
        unsigned flag = state ? RANGED_SURVIVAL : RANGED_BIRTH;
        for (uint32_t sum = 0; sum <= ranged->most; sum++) {
            if (!(outcomes[sum] & flag))
                continue;
            bool goes_on = sum && outcomes[sum - 1] & flag;
            if (!buffer_reserve(ctx, &filter->runs[odd], (count + 2) * sizeof(struct sum_run)))
                return false;
            struct sum_run *runs = filter->runs[odd].data;
            if (goes_on)
                runs[count - 1].spread++;
            else
                runs[count++] = (struct sum_run){sum, 0, state};
            runs[count] = runs[count - 1]; /* in case the count ends odd */
        }
    }
    filter->run_count[odd] = roundup(count, 2);
    return true;
}

bool filter_init(struct filter *filter, zoe_context *ctx, const zoe_rule *rule, size_t stride) {
    const struct ranged *ranged = &rule->ranged;
    size_t side = 2 * (size_t)ranged->range + 1;
    *filter = (struct filter){.rule = rule, .stride = stride, .counts_state_1 = true};
    filter->is_triangular =
        memcmp(ranged->weights[0], ranged->weights[1], side * side * sizeof(int32_t)) != 0;
    uint64_t highest_worth = 0, total_weight = 0;
    for (unsigned state = 0; state < rule->states; state++) {
        highest_worth = MAX(highest_worth, ranged->worth[state]);
        filter->counts_state_1 &= ranged->worth[state] == (state == 1);
    }
    for (size_t i = 0; i < side * side; i++)
        total_weight += (uint64_t)abs(ranged->weights[0][i]);
    filter->is_wide = MAX(highest_worth * total_weight, ranged->most) * 2 > UINT16_MAX;
    return find_taps(filter, ctx) && find_runs(filter, ctx, 0) && find_runs(filter, ctx, 1);
}

void filter_free(struct filter *filter, zoe_context *ctx) {
    for (int i = 0; i < 2; i++) {
        buffer_free(ctx, &filter->taps[i]);
        buffer_free(ctx, &filter->runs[i]);
    }
}
