#include "analysis/effort.h"

#include <stdlib.h>

#define DENSE_CELLS_PER_EFFORT 32
#define DENSE_OVERHEAD 64
#define EDGE_OVERHEAD 2000
#define CROSSING_EFFORT 1e6

static double cell_effort(const zoe_rule *rule) {
    struct transitions transitions;
    return rule_transitions(rule, &transitions) ? 1 : rule_has_lookups(rule) ? 4 : 32;
}

double generation_effort(const zoe_pattern *pattern) {
    const struct grid *grid = &pattern->rule->grid;
    double population = integer_roughly(pattern->extent.population.value);
    if (!grid_is_bounded(grid))
        return population * cell_effort(pattern->rule);
    double sparse = EDGE_OVERHEAD + population * cell_effort(pattern->rule);
    double area = (double)grid->size[AXIS_X] * (double)grid->size[AXIS_Y];
    return grid_is_finite(grid) ? MIN(sparse, DENSE_OVERHEAD + area * cell_effort(pattern->rule) /
                                                                   DENSE_CELLS_PER_EFFORT)
                                : sparse;
}

double leap_effort(const struct model *model, int64_t generations) {
    double crossings = 0;
    for (size_t i = 0; i < model->count; i++) {
        const struct object *object = model_object(model, i);
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            if (model->laps[axis])
                crossings += (double)generations * (double)llabs(object->shift[axis]) /
                             (double)object->period / (double)model->laps[axis];
    }
    return crossings * CROSSING_EFFORT;
}

double single_step_effort(const zoe_rule *rule) { return cell_effort(rule); }
