#include "analysis/encounters.h"

#include "analysis/meetings.h"
#include "analysis/numbers.h"

#define PAIRS_PER_WORK 4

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
    int64_t reach = lab_reach(lab);
    bool close = !box_is_empty(copies_over(model, a->hull, box_grown(b->hull, reach)));
    if (!close || object_moves(a) || model_wraps(model))
        return close;
    struct shape first = {0}, second = {0};
    envelope_within(lab, model, a, box_grown(b->hull, reach), &first);
    envelope_within(lab, model, b, box_grown(a->hull, reach), &second);
    shape_mask(&first, 0);
    shape_mask(&second, 0);
    struct spots near = spots_of(&first), others = spots_of(&second);
    bool touch = !lab_spend(lab, 2 * (size_t)reach * near.count);
    for (size_t i = 0; i < near.count && !touch; i++) {
        for (int64_t dy = -reach; dy <= reach; dy++) {
            size_t at = spots_find(others, near.at[i] + spot_at(-reach, dy));
            touch |= at < others.count && others.at[at] <= near.at[i] + spot_at(reach, dy);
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
    const int64_t *laps = search->model->laps;
    search->painted.count = out->count = 0;
    for (size_t i = 0; i < search->bystander_count; i++) {
        const struct object *object =
            model_object(search->model, ((size_t *)search->bystanders.data)[i]);
        struct box copies = copies_over(search->model, object_hull_at(object, time), box);
        for (int64_t y = copies.first[AXIS_Y]; y <= copies.last[AXIS_Y]; y++)
            for (int64_t x = copies.first[AXIS_X]; x <= copies.last[AXIS_X]; x++)
                object_paint(search->lab, search->model, object, time,
                             (int64_t[]){origin[AXIS_X] - x * laps[AXIS_X],
                                         origin[AXIS_Y] - y * laps[AXIS_Y]},
                             &search->painted);
    }
    shape_add_within(search->lab, out, spots_of(&search->painted), 0,
                     box_moved(box, -origin[AXIS_X], -origin[AXIS_Y]));
    shape_sort(search->lab, out);
}

static bool clash_within(struct search *search, struct box box, int64_t time) {
    paint_box(search, time, box_grown(box, search->lab->range), box.first, &search->expected);
    shape_step(search->lab, spots_of(&search->expected), &search->painted);
    search->evolved.count = 0;
    shape_add_within(search->lab, &search->evolved, spots_of(&search->painted), 0,
                     box_moved(box, -box.first[AXIS_X], -box.first[AXIS_Y]));
    paint_box(search, time + 1, box, box.first, &search->expected);
    return !spots_equal(spots_of(&search->evolved), spots_of(&search->expected));
}

/* Looks at just the cells that have both objects for neighbours. */
static bool clash_at(struct search *search, const struct object *a, const struct object *b,
                     int64_t time) {
    const int64_t *laps = search->model->laps;
    struct box first = box_grown(object_hull_at(a, time), search->lab->range),
               second = box_grown(object_hull_at(b, time), search->lab->range),
               copies = copies_over(search->model, second, first);
    lab_spend(search->lab, 1 + search->bystander_count);
    for (int64_t y = copies.first[AXIS_Y]; y <= copies.last[AXIS_Y]; y++)
        for (int64_t x = copies.first[AXIS_X]; x <= copies.last[AXIS_X]; x++)
            if (clash_within(
                    search,
                    box_overlap(first, box_moved(second, x * laps[AXIS_X], y * laps[AXIS_Y])),
                    time))
                return true;
    return false;
}

static void search_meeting(struct search *search, const struct object *a, const struct object *b,
                           struct times meeting) {
    const struct model *model = search->model;
    struct lab *lab = search->lab;
    if (!lab_spend(lab, model->count / PAIRS_PER_WORK) ||
        !lab_reserve(lab, &search->bystanders, model->count * sizeof(size_t)))
        return;
    search->bystander_count = 0;
    for (size_t i = 0; i < model->count; i++) {
        struct times near = {meeting.first, meeting.last + 1};
        if (narrow_to_meeting(lab, model, a, model_object(model, i), lab_reach(lab) + lab->range,
                              &near))
            ((size_t *)search->bystanders.data)[search->bystander_count++] = i;
    }
    for (int64_t i = 0; i <= meeting.last - meeting.first && lab_ok(lab); i++) {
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

static void search_pair(struct search *search, const struct object *a, const struct object *b) {
    struct times meeting = search->times;
    while (narrow_to_meeting(search->lab, search->model, a, b, lab_reach(search->lab), &meeting)) {
        search_meeting(search, a, b, meeting);
        meeting = (struct times){meeting.last + 1, search->times.last};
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
            if ((j < i || !object_moves(b)) && !same_velocity(a, b))
                search_pair(&search, a, b);
        }
    }
    buffer_free(lab->ctx, &search.bystanders);
    shape_free(lab, &search.painted);
    shape_free(lab, &search.evolved);
    shape_free(lab, &search.expected);
    return search.times;
}

int64_t next_clash(struct lab *lab, const struct model *model) {
    int64_t end = end_of_meetings(lab, model, lab_reach(lab));
    bool is_all = end >= 0 && model->clear_for == NEVER;
    end = MIN(end, model->clear_for - 1);
    int64_t quiet = search_pairs(lab, model, (struct times){0, end}, false).last;
    return is_all && quiet == end ? NEVER : quiet + 1;
}

int64_t last_clash(struct lab *lab, const struct model *model, int64_t earliest) {
    return search_pairs(lab, model, (struct times){earliest + 1, -1}, true).first - 1;
}
