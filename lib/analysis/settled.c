/* The lifespan and period of a pattern that has settled into a model. */
#include "analysis/encounters.h"
#include "analysis/finding.h"
#include "analysis/numbers.h"
#include "analysis/timeline.h"

struct comparison {
    struct lab *lab;
    const struct model *model;
    const struct extent *origin;
    int64_t made_at;
    struct shape actual, modelled;
};

static bool matches_model(void *user, int64_t generation, const zoe_pattern *pattern,
                          const zoe_pattern *later) {
    (void)later;
    struct comparison *comparison = user;
    const struct model *model = comparison->model;
    int64_t time = generation - comparison->made_at;
    /* Counted from where the pattern is then, since a ship may have come a very long way. */
    int64_t corner[2] = {0}, size[2] = {0};
    zoe_int offset;
    mpz_init(offset.value);
    bool fits = true;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        zoe_int_subtract(&offset, &pattern->extent.start[axis], &comparison->origin->start[axis]);
        fits = fits && zoe_int_get(&offset, &corner[axis]) &&
               zoe_int_get(&pattern->extent.size[axis], &size[axis]);
    }
    mpz_clear(offset.value);
    if (!model->count || !pattern->cells.root)
        return !model->count && !pattern->cells.root;
    struct box bounds = {{corner[0], corner[1]}, {corner[0] + size[0], corner[1] + size[1]}};
    size_t population = 0;
    for (size_t i = 0; i < model->count && fits; i++) {
        const struct object *object = model_object(model, i);
        fits = !box_is_empty(copies_over(model, object_hull_at(object, time), bounds));
        population += object_phase(model, object, floor_mod(time, object->period)).count;
    }
    if (!fits || mpz_cmp_ui(pattern->extent.population.value, population) != 0)
        return false;
    if (!shape_of_pattern(comparison->lab, pattern, &pattern->extent, &comparison->actual)) {
        comparison->lab->work_left = -1; /* too wide to tell, so there is no verdict */
        return false;
    }
    comparison->modelled.count = 0;
    for (size_t i = 0; i < model->count; i++)
        object_paint_wrapped(comparison->lab, model, model_object(model, i), time, corner,
                             &comparison->modelled);
    shape_sort(comparison->lab, &comparison->modelled);
    return spots_equal(spots_of(&comparison->actual), spots_of(&comparison->modelled));
}

/* Whether objects that keep together make the same picture after `time`, wherever it then is along
 * the sides that do not wrap. */
static bool repeats_after(struct comparison *comparison, const mpz_t time) {
    const struct model *model = comparison->model;
    const struct object *leader = model_object(model, 0);
    int64_t lead = (int64_t)mpz_fdiv_ui(time, (unsigned long)leader->period);
    comparison->modelled.count = 0;
    mpz_t periods;
    mpz_init(periods);
    for (size_t i = 0; i < model->count; i++) {
        const struct object *object = model_object(model, i);
        int64_t phase = (int64_t)mpz_fdiv_q_ui(periods, time, (unsigned long)object->period),
                origin[2];
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            origin[axis] = model->laps[axis]
                               ? -(int64_t)mpz_fdiv_ui(periods, (unsigned long)model->laps[axis]) *
                                     object->shift[axis]
                               : (phase - lead) * leader->shift[axis] / leader->period;
        object_paint_wrapped(comparison->lab, model, object, phase, origin, &comparison->modelled);
    }
    mpz_clear(periods);
    shape_sort(comparison->lab, &comparison->modelled);
    spot move = 0;
    return spots_match(spots_of(&comparison->actual), spots_of(&comparison->modelled), &move) &&
           !(model->laps[AXIS_X] && spot_on(move, AXIS_X)) &&
           !(model->laps[AXIS_Y] && spot_on(move, AXIS_Y));
}

/* Takes as many of a number's prime factors out of the period as it can do without. */
static void shorten_by_factors(struct comparison *comparison, mpz_t period, int64_t number) {
    mpz_t shorter;
    mpz_init(shorter);
    while (number > 1) {
        int64_t prime = take_prime(&number);
        while (number % prime == 0)
            number /= prime;
        while (!mpz_tdiv_q_ui(shorter, period, (unsigned long)prime) &&
               repeats_after(comparison, shorter))
            mpz_swap(period, shorter);
    }
    mpz_clear(shorter);
}

/* The whole repeats sooner than its parts all do if they take each other's places. */
static void shorten_period(struct comparison *comparison, mpz_t period) {
    const struct model *model = comparison->model;
    model_paint(comparison->lab, model, 0, &comparison->actual);
    mpz_t tried;
    mpz_init_set_ui(tried, 1);
    for (size_t i = 0; i < model->count; i++) {
        int64_t own = model_object(model, i)->period;
        if (!mpz_divisible_ui_p(tried, (unsigned long)own))
            shorten_by_factors(comparison, period, own);
        mpz_lcm_ui(tried, tried, (unsigned long)own);
    }
    mpz_clear(tried);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        shorten_by_factors(comparison, period, model->laps[axis]);
}

static void find_period(struct comparison *comparison, struct finding *finding) {
    const struct model *model = comparison->model;
    mpz_ptr period = finding->period.value;
    bool together = true;
    for (size_t i = 0; i < model->count; i++)
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            together &= model->laps[axis] ||
                        same_pace(model_object(model, 0), model_object(model, i), axis);
    mpz_set_ui(period, 1);
    for (size_t i = 0; i < model->count; i++) {
        const struct object *object = model_object(model, i);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            mpz_lcm_ui(period, period,
                       (unsigned long)(together ? object_round_trip(model, object, axis)
                                                : object->period));
    }
    finding->kind = together ? ZOE_FATE_OSCILLATOR : ZOE_FATE_SETTLES;
    if (!together || !model->count)
        return;
    shorten_period(comparison, period);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_ptr shift = finding->shift[axis].value;
        mpz_mul_si(shift, period, model->laps[axis] ? 0 : model_object(model, 0)->shift[axis]);
        mpz_tdiv_q_ui(shift, shift, (unsigned long)model_object(model, 0)->period);
    }
}

bool conclude_from_model(struct lab *lab, const zoe_pattern *start, int64_t generation,
                         const struct extent *origin, struct finding *finding) {
    struct comparison comparison = {lab, &finding->model, origin, generation};
    /* Since the last clash, a generation that matches the model is followed only by such. */
    int64_t earliest = generation + last_clash(lab, &finding->model, -generation - 1) + 1;
    finding->lifespan =
        first_to_pass(lab, start, earliest, generation, 0, matches_model, &comparison);
    find_period(&comparison, finding);
    shape_free(lab, &comparison.actual);
    shape_free(lab, &comparison.modelled);
    finding->has_model = lab_ok(lab);
    if (!finding->has_model)
        finding->kind = ZOE_FATE_UNKNOWN;
    return finding->has_model;
}
