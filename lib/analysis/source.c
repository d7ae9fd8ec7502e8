#include "analysis/source.h"

#include "analysis/numbers.h"
#include "analysis/timeline.h"

/* The most that is spent on finding the bystanders, and what each cell's generation costs of it. */
#define BYSTANDER_WORK 60000000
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

static void try_factors(struct source *source) {
    struct growth *growth = &source->growth;
    if (!list_core(source, 0, 0, &source->first))
        return;
    for (int64_t rest = growth->period; rest > 1;) {
        int64_t prime = take_prime(&rest), dx = growth->shift[AXIS_X], dy = growth->shift[AXIS_Y];
        if (dx % prime == 0 && dy % prime == 0 &&
            list_core(source, growth->period / prime, spot_at(dx / prime, dy / prime),
                      &source->again) &&
            spots_equal(spots_of(&source->first), spots_of(&source->again)))
            *growth =
                (struct growth){growth->source, growth->period / prime, {dx / prime, dy / prime}};
    }
}

void shorten_growth(struct lab *lab, const zoe_pattern *now, const struct extent *origin,
                    struct box core, size_t made, struct growth *growth) {
    struct source source = {lab, now, origin, core, *growth};
    double population = integer_roughly(now->extent.population.value);
    /* The proof stands, so what is left to do is not to fail for want of work. */
    int64_t work_left = lab->work_left;
    lab->work_left = INT64_MAX / 2;
    try_factors(&source);

    /* A shorter period would make an equal share of the objects. */
    int64_t period = source.growth.period, each = (int64_t)made / (growth->period / period);
    if (greatest_divisor(period, each) > 1 &&
        population * cell_work(lab) * WORK_PER_CELL * (double)period < BYSTANDER_WORK &&
        shape_of_pattern(lab, now, origin, &source.all) &&
        model_build_periodic(lab, &source.undisturbed, spots_of(&source.all), period,
                             spot_at(source.growth.shift[AXIS_X], source.growth.shift[AXIS_Y])))
        try_factors(&source);
    lab->work_left = work_left;
    *growth = source.growth;
    model_free(lab, &source.undisturbed);
    shapes_free(lab, (struct shape *[]){&source.all, &source.bystanders, &source.active,
                                        &source.first, &source.again, NULL});
}
