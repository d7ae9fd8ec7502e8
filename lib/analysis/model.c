#include "analysis/model.h"

#include "analysis/groups.h"
#include "analysis/numbers.h"

struct spots object_phase(const struct model *model, const struct object *object, int64_t phase) {
    const size_t *ends = model->phase_ends.data;
    size_t index = object->first_phase + (size_t)phase, start = index ? ends[index - 1] : 0;
    return (struct spots){spots_of(&model->cells).at + start, ends[index] - start};
}

static int64_t drift(const struct object *object, enum axis axis, int64_t time) {
    return floor_div(time, object->period) * object->shift[axis] +
           floor_div(floor_mod(time, object->period) * object->shift[axis], object->period);
}

struct box object_hull_at(const struct object *object, int64_t time) {
    return object_moves(object)
               ? box_moved(object->hull, drift(object, AXIS_X, time), drift(object, AXIS_Y, time))
               : object->hull;
}

void object_paint(struct lab *lab, const struct model *model, const struct object *object,
                  int64_t time, const int64_t origin[2], struct shape *out) {
    int64_t laps = floor_div(time, object->period);
    shape_add(lab, out, object_phase(model, object, floor_mod(time, object->period)),
              spot_at(laps * object->shift[AXIS_X] - origin[AXIS_X],
                      laps * object->shift[AXIS_Y] - origin[AXIS_Y]));
}

void object_paint_wrapped(struct lab *lab, const struct model *model, const struct object *object,
                          int64_t time, const int64_t origin[2], struct shape *out) {
    const int64_t *laps = model->laps;
    int64_t near[2] = {origin[AXIS_X], origin[AXIS_Y]};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (laps[axis])
            near[axis] += (drift(object, axis, time) - near[axis]) / laps[axis] * laps[axis];
    size_t first = out->count;
    object_paint(lab, model, object, time, near, out);
    for (size_t i = first; i < out->count && model_wraps(model); i++) {
        spot *cell = (spot *)out->store.data + i;
        int64_t at[2] = {spot_on(*cell, AXIS_X), spot_on(*cell, AXIS_Y)};
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
            at[axis] = laps[axis] ? floor_mod(at[axis], laps[axis]) : at[axis];
        *cell = spot_at(at[AXIS_X], at[AXIS_Y]) | spot_mark(*cell);
    }
}

int64_t object_round_trip(const struct model *model, const struct object *object, enum axis axis) {
    int64_t lap = model->laps[axis];
    return object->period * (lap ? lap / greatest_divisor(lap, object->shift[axis]) : 1);
}

struct box copies_over(const struct model *model, struct box box, struct box target) {
    struct box copies;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t lap = model->laps[axis], least = target.first[axis] - box.last[axis],
                most = target.last[axis] - box.first[axis];
        copies.first[axis] = lap ? -floor_div(-least, lap) : least > 0;
        copies.last[axis] = lap ? floor_div(most, lap) : -(most < 0);
    }
    return copies;
}

void model_paint(struct lab *lab, const struct model *model, int64_t time, struct shape *out) {
    out->count = 0;
    for (size_t i = 0; i < model->count; i++)
        object_paint_wrapped(lab, model, model_object(model, i), time, (int64_t[2]){0}, out);
    shape_sort(lab, out);
}

static bool add_phase(struct lab *lab, struct model *model, struct spots cells) {
    shape_add(lab, &model->cells, cells, 0);
    if (!lab_reserve(lab, &model->phase_ends, (model->phase_count + 1) * sizeof(size_t)))
        return false;
    ((size_t *)model->phase_ends.data)[model->phase_count++] = model->cells.count;
    return true;
}

static bool add_object(struct lab *lab, struct model *model, struct object object) {
    object.hull = EMPTY_BOX;
    for (int64_t phase = 0; phase < object.period; phase++)
        object.hull = box_around(
            object.hull, box_moved(spots_box(object_phase(model, &object, phase)),
                                   -drift(&object, AXIS_X, phase), -drift(&object, AXIS_Y, phase)));
    if (!lab_reserve(lab, &model->objects, (model->count + 1) * sizeof object))
        return false;
    ((struct object *)model->objects.data)[model->count++] = object;
    return true;
}

bool model_add(struct lab *lab, struct model *model, struct spots cells, int64_t horizon) {
    struct object object = {.first_phase = model->phase_count};
    size_t cells_before = model->cells.count;
    struct spots phase = cells;
    spot move = 0;
    bool recurs = false;
    while (!recurs && phase.count && object.period < horizon && add_phase(lab, model, phase)) {
        shape_step(lab, object_phase(model, &object, object.period++), &model->next);
        phase = spots_of(&model->next);
        recurs = spots_match(cells, phase, &move);
    }
    object.shift[AXIS_X] = spot_on(move, AXIS_X);
    object.shift[AXIS_Y] = spot_on(move, AXIS_Y);
    if (recurs && add_object(lab, model, object))
        return true;
    model->cells.count = cells_before;
    model->phase_count = object.first_phase;
    return false;
}

void model_clear(struct model *model) {
    model->count = model->phase_count = model->cells.count = model->rest.count = 0;
    model->laps[AXIS_X] = model->laps[AXIS_Y] = 0;
    model->clear_for = NEVER;
}

/* Links each cell to the next of its group, or to 0 from the last. */
static void chain_groups(const uint32_t *labels, size_t count, uint32_t *next) {
    memset(next, 0, count * sizeof *next);
    for (uint32_t i = (uint32_t)count; i--;) {
        if (labels[i] != i) {
            next[i] = next[labels[i]];
            next[labels[i]] = i;
        }
    }
}

/* Replaces the model with the labelled groups, each as an object or as part of the rest. */
static void sort_out(struct lab *lab, struct model *model, struct spots cells,
                     const struct buffer *labels, int64_t horizon) {
    struct buffer links = {0};
    struct shape group = {0};
    model_clear(model);
    model->horizon = horizon;
    if (!cells.count || !lab_reserve(lab, &links, cells.count * sizeof(uint32_t)))
        return;
    chain_groups(labels->data, cells.count, links.data);
    for (uint32_t first = 0; first < cells.count && lab_ok(lab); first++) {
        if (((uint32_t *)labels->data)[first] != first)
            continue;
        group.count = 0;
        uint32_t i = first;
        do
            shape_add(lab, &group, (struct spots){&cells.at[i], 1}, 0);
        while ((i = ((uint32_t *)links.data)[i]));
        if (!model_add(lab, model, spots_of(&group), horizon))
            shape_add(lab, &model->rest, spots_of(&group), 0);
    }
    shape_sort(lab, &model->rest);
    shape_free(lab, &group);
    buffer_free(lab->ctx, &links);
}

/* A spark that is already loose touches nothing more, so its object is in two groups, neither of
 * which recurs. This joins such neighbours where they recur together, and says if there were any.
 */
static bool reunite_sparks(struct lab *lab, const struct model *model, struct spots cells,
                           uint32_t *labels) {
    struct model reunited = {0};
    struct buffer neighbourhoods = {0};
    struct spots rest = spots_of(&model->rest);
    if (rest.count && find_neighbourhoods(lab, rest, &neighbourhoods)) {
        /* A group may itself reach into several neighbourhoods. */
        for (uint32_t i = 0; i < rest.count; i++)
            join_sets(neighbourhoods.data, i,
                      (uint32_t)spots_find(rest, cells.at[labels[spots_find(cells, rest.at[i])]]));
        settle_labels(neighbourhoods.data, rest.count);
        sort_out(lab, &reunited, rest, &neighbourhoods, model->horizon);
    }
    for (size_t i = 0; i < reunited.count; i++) {
        struct spots own = object_phase(&reunited, model_object(&reunited, i), 0);
        for (size_t j = 1; j < own.count; j++)
            join_sets(labels, (uint32_t)spots_find(cells, own.at[0]),
                      (uint32_t)spots_find(cells, own.at[j]));
    }
    bool any = reunited.count;
    model_free(lab, &reunited);
    buffer_free(lab->ctx, &neighbourhoods);
    return any;
}

bool model_build(struct lab *lab, struct model *model, struct spots cells, int64_t horizon) {
    struct buffer labels = {0};
    model_clear(model);
    if (start_groups(lab, cells.count, &labels) &&
        join_interacting(lab, cells, horizon, NULL, &labels)) {
        sort_out(lab, model, cells, &labels, horizon);
        if (reunite_sparks(lab, model, cells, labels.data) &&
            join_interacting(lab, cells, horizon, NULL, &labels))
            sort_out(lab, model, cells, &labels, horizon);
    }
    buffer_free(lab->ctx, &labels);
    return lab_ok(lab);
}

bool model_build_periodic(struct lab *lab, struct model *model, struct spots cells, int64_t period,
                          spot move) {
    struct buffer labels = {0};
    if (start_groups(lab, cells.count, &labels) &&
        join_interacting(lab, cells, period, &move, &labels))
        sort_out(lab, model, cells, &labels, period);
    buffer_free(lab->ctx, &labels);
    return lab_ok(lab);
}

void model_free(struct lab *lab, struct model *model) {
    buffer_free(lab->ctx, &model->objects);
    buffer_free(lab->ctx, &model->phase_ends);
    shape_free(lab, &model->cells);
    shape_free(lab, &model->rest);
    shape_free(lab, &model->next);
    *model = (struct model){0};
}
