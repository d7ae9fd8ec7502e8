#include "analysis/source.h"

#include "analysis/numbers.h"
#include "analysis/timeline.h"

/* What may be spent on finding the bystanders, however little the lab has left, and what each
 * cell's generation costs of it. */
#define BYSTANDER_WORK 240000000
#define WORK_PER_CELL 6

struct source {
    struct lab *lab;
    const zoe_pattern *now;
    const struct extent *origin;
    struct box core;
    struct growth growth;
    struct model undisturbed; /* for a whole period; empty until it is worked out */
    struct shape all, bystanders, active, first, again;
};

/* The cells in the core's box at a time, but for objects that only keep it company. */
static bool list_core(struct source *source, int64_t time, spot move, struct shape *out) {
    struct lab *lab = source->lab;
    const struct model *model = &source->undisturbed;
    const struct growth *growth = &source->growth;
    struct object pace = {growth->period, {growth->shift[AXIS_X], growth->shift[AXIS_Y]}};
    if (!shape_after(lab, source->now, source->origin, time, &source->all))
        return false;
    source->bystanders.count = out->count = 0;
    for (size_t i = 0; i < model->count; i++)
        if (same_velocity(model_object(model, i), &pace))
            object_paint(lab, model, model_object(model, i), time, (int64_t[2]){0},
                         &source->bystanders);
    shape_sort(lab, &source->bystanders);
    shape_combine(lab, spots_of(&source->all), spots_of(&source->bystanders), ONLY_IN_A,
                  &source->active);
    shape_add_within(lab, out, spots_of(&source->active), -move, source->core);
    return lab_ok(lab);
}

/* False if the cells could not be listed. */
static bool try_factors(struct source *source) {
    struct growth *growth = &source->growth;
    if (!list_core(source, 0, 0, &source->first))
        return false;
    for (int64_t rest = growth->period; rest > 1;) {
        int64_t prime = take_prime(&rest), dx = growth->shift[AXIS_X], dy = growth->shift[AXIS_Y];
        if (dx % prime || dy % prime)
            continue;
        if (!list_core(source, growth->period / prime, spot_at(dx / prime, dy / prime),
                       &source->again))
            return false;
        if (spots_equal(spots_of(&source->first), spots_of(&source->again)))
            *growth =
                (struct growth){growth->source, growth->period / prime, {dx / prime, dy / prime}};
    }
    return true;
}

static bool try_without_bystanders(struct source *source, double most_work) {
    struct lab *lab = source->lab;
    const struct growth *growth = &source->growth;
    double population = integer_roughly(source->now->extent.population.value);
    return population * cell_work(lab) * WORK_PER_CELL * (double)growth->period <= most_work &&
           shape_of_pattern(lab, source->now, source->origin, &source->all) &&
           model_build_periodic(lab, &source->undisturbed, spots_of(&source->all), growth->period,
                                spot_at(growth->shift[AXIS_X], growth->shift[AXIS_Y])) &&
           try_factors(source);
}

void shorten_growth(struct lab *lab, const zoe_pattern *now, const struct extent *origin,
                    struct box core, size_t made, struct growth *growth) {
    struct source source = {lab, now, origin, core, *growth};
    /* The proof stands, so what is left to do is not to fail half way for want of work. */
    int64_t work_left = lab->work_left;
    lab->work_left = INT64_MAX / 2;
    bool is_shortest = try_factors(&source);

    /* A shorter period would make an equal share of the objects. */
    int64_t period = source.growth.period, each = (int64_t)made / (growth->period / period);
    if (is_shortest && greatest_divisor(period, each) > 1)
        is_shortest = try_without_bystanders(&source, (double)MAX(work_left, BYSTANDER_WORK));
    lab->work_left = work_left;
    *growth = source.growth;
    growth->is_shortest = is_shortest;
    model_free(lab, &source.undisturbed);
    shapes_free(lab, (struct shape *[]){&source.all, &source.bystanders, &source.active,
                                        &source.first, &source.again, NULL});
}
