#include "analysis/encounters.h"

#include "analysis/numbers.h"

#include <math.h>

/* Cells further apart than this share no neighbour. */
#define REACH 2
/* Hulls drift by whole cells, so they are within this of where steady motion puts them. */
#define SLACK 2
#define PAIRS_PER_WORK 4
#define FAR_FUTURE 0x1p61

static bool within_reach(struct box a, struct box b, int64_t reach) {
    return !box_is_empty(box_overlap(box_grown(a, reach), b));
}

/* All the cells that a stationary object ever has within a box. */
static void envelope_within(struct lab *lab, const struct model *model, const struct object *object,
                            struct box box, struct shape *out) {
    for (int64_t phase = 0; phase < object->period; phase++)
        shape_add_within(lab, out, object_phase(model, object, phase), 0, box);
    shape_sort(lab, out);
}

/* For objects of one velocity. Boxes settle it for ships; an oscillator may lie inside another's.
 */
static bool may_touch(struct lab *lab, const struct model *model, const struct object *a,
                      const struct object *b) {
    if (!within_reach(a->hull, b->hull, REACH) || object_moves(a))
        return within_reach(a->hull, b->hull, REACH);
    struct shape first = {0}, second = {0};
    envelope_within(lab, model, a, box_grown(b->hull, REACH), &first);
    envelope_within(lab, model, b, box_grown(a->hull, REACH), &second);
    struct spots near = spots_of(&first), others = spots_of(&second);
    bool touch = !lab_spend(lab, 4 * near.count);
    for (size_t i = 0; i < near.count && !touch; i++) {
        for (int dy = -REACH; dy <= REACH; dy++) {
            size_t at = spots_find(others, near.at[i] + spot_at(-REACH, dy));
            touch |= at < others.count && others.at[at] <= near.at[i] + spot_at(REACH, dy);
        }
    }
    shape_free(lab, &first);
    shape_free(lab, &second);
    return touch;
}

/* Objects that travel together repeat as a whole, so it is enough that they were watched for the
 * joint period of each cluster of them that lie within reach. */
bool neighbours_keep_peace(struct lab *lab, const struct model *model) {
    int64_t all = 1;
    for (size_t i = 0; i < model->count; i++)
        all = least_multiple(all, model_object(model, i)->period);
    if (all <= model->horizon)
        return true;

    struct buffer sets = {0}, joint_periods = {0};
    bool peace = lab_spend(lab, model->count * model->count / 2 / PAIRS_PER_WORK) &&
                 lab_reserve(lab, &sets, model->count * sizeof(uint32_t)) &&
                 lab_reserve(lab, &joint_periods, model->count * sizeof(int64_t));
    uint32_t *parents = sets.data;
    int64_t *periods = joint_periods.data;
    for (uint32_t i = 0; i < model->count && peace; i++) {
        const struct object *a = model_object(model, i);
        parents[i] = i;
        periods[i] = a->period;
        for (uint32_t j = 0; j < i && peace; j++) {
            const struct object *b = model_object(model, j);
            if (!same_velocity(a, b) || !may_touch(lab, model, a, b))
                continue;
            int64_t joint =
                least_multiple(periods[set_of(parents, i)], periods[set_of(parents, j)]);
            periods[join_sets(parents, i, j)] = joint;
            peace = joint <= model->horizon;
        }
    }
    buffer_free(lab->ctx, &sets);
    buffer_free(lab->ctx, &joint_periods);
    return peace;
}

/* Both ends are inside. */
struct times {
    int64_t first, last;
};

/* Narrows `times` to when the two hulls may be within `reach`. False if that leaves none. */
static bool narrow_to_meeting(const struct object *a, const struct object *b, int64_t reach,
                              struct times *times) {
    double first = -FAR_FUTURE, last = FAR_FUTURE;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        /* How far `b` may have moved against `a`. */
        double least = (double)(a->hull.first[axis] - b->hull.last[axis] - reach - SLACK);
        double most = (double)(a->hull.last[axis] - b->hull.first[axis] + reach + SLACK);
        int64_t gain = b->shift[axis] * a->period - a->shift[axis] * b->period;
        if (!gain && (least > 0 || most < 0))
            return false;
        if (gain) {
            double pace = (double)(a->period * b->period) / (double)gain;
            first = MAX(first, (gain > 0 ? least : most) * pace);
            last = MIN(last, (gain > 0 ? most : least) * pace);
        }
    }
    if (first > last)
        return false;
    times->first = MAX(times->first, (int64_t)first - 1);
    times->last = MIN(times->last, (int64_t)last + 1);
    return times->first <= times->last;
}

struct search {
    struct lab *lab;
    const struct model *model;
    bool backwards;
    struct times times;       /* still to be searched */
    struct buffer bystanders; /* the objects near the meeting in hand, the pair included */
    size_t bystander_count;
    struct shape painted, evolved, expected;
};

/* The model's cells in a box, counted from its corner. */
static void paint_box(struct search *search, int64_t time, struct box box, const int64_t origin[2],
                      struct shape *out) {
    search->painted.count = out->count = 0;
    for (size_t i = 0; i < search->bystander_count; i++) {
        const struct object *object =
            model_object(search->model, ((size_t *)search->bystanders.data)[i]);
        if (within_reach(object_hull_at(object, time), box, 0))
            object_paint(search->lab, search->model, object, time, origin, &search->painted);
    }
    shape_add_within(search->lab, out, spots_of(&search->painted), 0,
                     box_moved(box, -origin[AXIS_X], -origin[AXIS_Y]));
    shape_sort(search->lab, out);
}

/* Looks at just the cells that have both objects for neighbours. */
static bool clash_at(struct search *search, const struct object *a, const struct object *b,
                     int64_t time) {
    struct box shared =
        box_overlap(box_grown(object_hull_at(a, time), 1), box_grown(object_hull_at(b, time), 1));
    if (!lab_spend(search->lab, 1 + search->bystander_count) || box_is_empty(shared))
        return false;
    paint_box(search, time, box_grown(shared, 1), shared.first, &search->expected);
    shape_step(search->lab, spots_of(&search->expected), &search->painted);
    search->evolved.count = 0;
    shape_add_within(search->lab, &search->evolved, spots_of(&search->painted), 0,
                     box_moved(shared, -shared.first[AXIS_X], -shared.first[AXIS_Y]));
    paint_box(search, time + 1, shared, shared.first, &search->expected);
    return !spots_equal(spots_of(&search->evolved), spots_of(&search->expected));
}

static void search_meeting(struct search *search, const struct object *a, const struct object *b,
                           struct times meeting) {
    const struct model *model = search->model;
    if (!lab_spend(search->lab, model->count / PAIRS_PER_WORK) ||
        !lab_reserve(search->lab, &search->bystanders, model->count * sizeof(size_t)))
        return;
    search->bystander_count = 0;
    for (size_t i = 0; i < model->count; i++) {
        struct times near = {meeting.first, meeting.last + 1};
        if (narrow_to_meeting(a, model_object(model, i), REACH + 1, &near))
            ((size_t *)search->bystanders.data)[search->bystander_count++] = i;
    }
    for (int64_t i = 0; i <= meeting.last - meeting.first && lab_ok(search->lab); i++) {
        int64_t time = search->backwards ? meeting.last - i : meeting.first + i;
        if (!clash_at(search, a, b, time))
            continue;
        /* Only a nearer clash matters now. */
        if (search->backwards)
            search->times.first = time + 1;
        else
            search->times.last = time - 1;
        return;
    }
}

/* Returns what is left of `times` once it has been cut short at the nearest clash. */
static struct times search_pairs(struct lab *lab, const struct model *model, struct times times,
                                 bool backwards) {
    struct search search = {lab, model, backwards, times};
    for (size_t i = 0; i < model->count; i++) {
        const struct object *a = model_object(model, i);
        if (!object_moves(a) || !lab_spend(lab, model->count / PAIRS_PER_WORK))
            continue;
        for (size_t j = 0; j < model->count; j++) {
            const struct object *b = model_object(model, j);
            struct times meeting = search.times;
            if ((j < i || !object_moves(b)) && !same_velocity(a, b) &&
                narrow_to_meeting(a, b, REACH, &meeting))
                search_meeting(&search, a, b, meeting);
        }
    }
    buffer_free(lab->ctx, &search.bystanders);
    shape_free(lab, &search.painted);
    shape_free(lab, &search.evolved);
    shape_free(lab, &search.expected);
    return search.times;
}

int64_t next_clash(struct lab *lab, const struct model *model) {
    return search_pairs(lab, model, (struct times){0, NEVER - 1}, false).last + 1;
}

int64_t last_clash(struct lab *lab, const struct model *model, int64_t earliest) {
    return search_pairs(lab, model, (struct times){earliest + 1, -1}, true).first - 1;
}
