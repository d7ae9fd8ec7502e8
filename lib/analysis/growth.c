/* The pattern is split into a core, which holds all that is not periodic alone, and free objects.
 * After a period P it must be the core again, perhaps moved, with the free objects where they
 * were due and some new ones. It then does the same for ever, by induction, provided that:
 *
 *  1. All that can affect the core within P generations, being within 2P ranges of it, is the same
 *     after the period as before, and nothing else will ever come that near.
 *  2. The free objects never disturb each other.
 *  3. No later copy of a new object meets an object of another velocity. (One of its own velocity
 *     can only be beside it from its birth, which 1 and 2 cover.)
 *
 * Copies made at different times lie on a line between the core and the first of them, so 3 holds
 * if a straight line keeps both of those from the other object. */
#include "analysis/growth.h"

#include "analysis/encounters.h"
#include "analysis/numbers.h"
#include "analysis/source.h"
#include "analysis/timeline.h"
#include "analysis/wedge.h"

/* The population may repeat several times in a true period. */
#define MOST_REPEATS 4
#define MOST_PLACES_TRIED 3

struct proof {
    struct lab *lab;
    const struct model *before;
    struct shape start, end; /* the pattern, a period apart */
    int64_t period;
    spot shift;
    struct box heart; /* objects that touch this are part of the core */
    struct shape core, fresh, scratch[3];
    struct box core_box;
    struct model after; /* of all but the core */
    size_t made;        /* the objects that are new in it */
    bool leaves_debris; /* one of those stays where it is */
};

static struct wedge wedge_of(const struct proof *proof, const struct model *model,
                             const struct object *object, bool with_copies) {
    /* A moving hull lags its steady place by less than a cell. */
    struct wedge wedge = {model, object, box_grown(object->hull, object_moves(object))};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        wedge.moves[0][axis] = object->shift[axis] * (proof->period / object->period);
        wedge.moves[1][axis] = with_copies ? spot_on(proof->shift, axis) : wedge.moves[0][axis];
    }
    return wedge;
}

/* How far anything can be felt in a period. */
static int64_t light_distance(const struct proof *proof) {
    return proof->period * proof->lab->range;
}

static bool is_in_core(const struct proof *proof, const struct object *object) {
    return !box_is_empty(box_overlap(object->hull, proof->heart));
}

/* Sets `rest` to `all` without `part`. False if `all` does not hold it. */
static bool take_away(struct lab *lab, const struct shape *all, const struct shape *part,
                      struct shape *rest) {
    shape_combine(lab, spots_of(all), spots_of(part), ONLY_IN_A, rest);
    return lab_ok(lab) && rest->count + part->count == all->count;
}

/* Finds the core and the new cells, and leaves in scratch[1] all of the end but the core. */
static bool account_for_end(struct proof *proof) {
    struct lab *lab = proof->lab;
    const struct model *before = proof->before;
    struct shape *moved = &proof->scratch[0], *outside = &proof->scratch[1],
                 *due = &proof->scratch[2];
    proof->core.count = moved->count = due->count = 0;
    shape_add(lab, &proof->core, spots_of(&before->rest), 0);
    for (size_t i = 0; i < before->count; i++) {
        const struct object *object = model_object(before, i);
        bool in_core = is_in_core(proof, object);
        if (!in_core && proof->period % object->period)
            return false;
        object_paint(lab, before, object, in_core ? 0 : proof->period, (int64_t[2]){0},
                     in_core ? &proof->core : due);
    }
    shape_sort(lab, &proof->core);
    shape_add(lab, moved, spots_of(&proof->core), proof->shift);
    proof->core_box = spots_box(spots_of(&proof->core));
    if (!take_away(lab, &proof->end, moved, outside))
        return false;
    shape_sort(lab, due);
    if (!take_away(lab, outside, due, &proof->fresh) || !proof->fresh.count)
        return false;
    return box_encloses(box_grown(proof->core_box, light_distance(proof)),
                        spots_box(spots_of(&proof->fresh)));
}

/* The free objects that are or will be near the core, in the core's first frame. */
static void paint_surroundings(struct proof *proof, bool after, struct shape *out) {
    const struct model *model = after ? &proof->after : proof->before;
    int64_t move[2] = {spot_on(proof->shift, AXIS_X), spot_on(proof->shift, AXIS_Y)};
    int64_t origin[2] = {after * move[0], after * move[1]};
    struct wedge window = {.hull = box_moved(box_grown(proof->core_box, 2 * light_distance(proof)),
                                             origin[0], origin[1]),
                           .moves = {{move[0], move[1]}, {move[0], move[1]}}};
    out->count = 0;
    for (size_t i = 0; i < model->count && lab_spend(proof->lab, 4); i++) {
        const struct object *object = model_object(model, i);
        if (!after && is_in_core(proof, object))
            continue;
        struct wedge wedge = wedge_of(proof, model, object, false);
        if (!never_meet(&window, &wedge, lab_reach(proof->lab)))
            object_paint(proof->lab, model, object, 0, origin, out);
    }
    shape_sort(proof->lab, out);
}

/* How many of the object's cells are new. */
static size_t fresh_cells_in(const struct proof *proof, const struct object *object) {
    struct spots cells = object_phase(&proof->after, object, 0), fresh = spots_of(&proof->fresh);
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++)
        count += spots_hold(fresh, cells.at[i]);
    return count;
}

/* Condition 3. */
static bool copies_meet_nothing(struct proof *proof) {
    const struct model *after = &proof->after;
    proof->leaves_debris = false;
    proof->made = 0;
    for (size_t i = 0; i < after->count; i++) {
        const struct object *made = model_object(after, i);
        size_t fresh = fresh_cells_in(proof, made);
        if (!fresh)
            continue;
        if (fresh != object_phase(after, made, 0).count || !lab_spend(proof->lab, after->count))
            return false;
        proof->made++;
        proof->leaves_debris |= !object_moves(made);
        struct wedge copies = wedge_of(proof, after, made, true);
        for (size_t j = 0; j < after->count; j++) {
            const struct object *other = model_object(after, j);
            if (same_velocity(made, other))
                continue;
            struct wedge wedge = wedge_of(proof, after, other, fresh_cells_in(proof, other) > 0);
            if (!never_meet(&copies, &wedge, lab_reach(proof->lab)))
                return false;
        }
    }
    return true;
}

static bool induction_holds(struct proof *proof) {
    struct lab *lab = proof->lab;
    struct model *after = &proof->after;
    /* The horizon need only cover the free objects' periods. */
    int64_t horizon = 1;
    for (size_t i = 0; i < proof->before->count; i++)
        if (!is_in_core(proof, model_object(proof->before, i)))
            horizon = least_multiple(horizon, model_object(proof->before, i)->period);
    if (!account_for_end(proof) ||
        !model_build(lab, after, spots_of(&proof->scratch[1]), horizon) || after->rest.count)
        return false;
    for (size_t i = 0; i < after->count; i++)
        if (proof->period % model_object(after, i)->period)
            return false;
    paint_surroundings(proof, false, &proof->scratch[0]);
    paint_surroundings(proof, true, &proof->scratch[1]);
    return spots_equal(spots_of(&proof->scratch[0]), spots_of(&proof->scratch[1])) &&
           copies_meet_nothing(proof) && neighbours_keep_peace(lab, after) &&
           next_clash(lab, after) == NEVER && lab_ok(lab);
}

/* A core must take in its idle parts, and all that it sheds until the streams have parted. */
static bool holds_for_some_core(struct proof *proof) {
    struct box restless = spots_box(spots_of(&proof->before->rest)),
               all = spots_box(spots_of(&proof->start));
    int64_t span = MAX(all.last[AXIS_X] - all.first[AXIS_X], all.last[AXIS_Y] - all.first[AXIS_Y]);
    for (int64_t margin = 8; margin < span && lab_ok(proof->lab); margin *= 3) {
        proof->heart = box_grown(restless, margin);
        if (induction_holds(proof))
            return true;
    }
    return false;
}

static bool is_at(struct spots part, struct spots all, spot move) {
    for (size_t i = 0; i < part.count; i++)
        if (!spots_hold(all, part.at[i] + move))
            return false;
    return true;
}

/* Tries the places where the restless cells turn up again, staying put first. */
static bool holds_for_some_shift(struct proof *proof) {
    struct spots restless = spots_of(&proof->before->rest), end = spots_of(&proof->end);
    proof->shift = 0;
    if (is_at(restless, end, 0) && holds_for_some_core(proof))
        return true;
    struct box reach = box_grown(spots_box((struct spots){restless.at, 1}), light_distance(proof));
    for (size_t i = 0, tries = 0; i < end.count && tries < MOST_PLACES_TRIED; i++) {
        if (spot_mark(end.at[i]) != spot_mark(restless.at[0]) ||
            !box_holds(reach, spot_on(end.at[i], AXIS_X), spot_on(end.at[i], AXIS_Y)))
            continue;
        proof->shift = end.at[i] - restless.at[0];
        if (!proof->shift || !lab_spend(proof->lab, 8) || !is_at(restless, end, proof->shift))
            continue;
        if (holds_for_some_core(proof))
            return true;
        tries++;
    }
    return false;
}

bool prove_growth(struct lab *lab, const zoe_pattern *now, const struct extent *origin,
                  const struct model *model, int64_t hint, int64_t longest_period,
                  struct growth *out) {
    struct proof proof = {lab, model, .heart = box_grown(spots_box(spots_of(&model->rest)), 8)};
    for (size_t i = 0; i < model->count; i++)
        if (!is_in_core(&proof, model_object(model, i)))
            hint = least_multiple(hint, model_object(model, i)->period);
    bool proved = false;
    bool possible = model->rest.count && shape_of_pattern(lab, now, origin, &proof.start);
    for (int repeats = 1;
         possible && !proved && repeats <= MOST_REPEATS && hint <= longest_period / repeats;
         repeats++) {
        proof.period = hint * repeats;
        proved =
            shape_after(lab, now, origin, proof.period, &proof.end) && holds_for_some_shift(&proof);
    }
    if (proved) {
        *out = (struct growth){!proof.shift          ? "gun"
                               : proof.leaves_debris ? "puffer"
                                                     : "rake",
                               proof.period,
                               {spot_on(proof.shift, AXIS_X), spot_on(proof.shift, AXIS_Y)}};
        shorten_growth(lab, now, origin, proof.core_box, proof.made, out);
    }
    shapes_free(lab,
                (struct shape *[]){&proof.start, &proof.end, &proof.core, &proof.fresh,
                                   &proof.scratch[0], &proof.scratch[1], &proof.scratch[2], NULL});
    model_free(lab, &proof.after);
    return proved && lab_ok(lab);
}
