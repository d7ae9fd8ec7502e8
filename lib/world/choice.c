#include "world/choice.h"

#include <math.h>

/* Of the projected time of the whole run, what all trials together may lose. */
#define TRIAL_SHARE 0.08
/* However long the run, one trial loses no more than this, or than twice the time before it. */
#define TRIAL_SECONDS 0.5
/* Of the time so far, what one probe may take. Probes come each time that it has doubled. */
#define PROBE_SHARE 0.03

#define FIRST_REVIEW 200e-6
#define LONGEST_DIRECT_SLICE 0.05
/* A stop loses HashLife's step in hand, which is kept to this, or an eighth of the time so far. */
#define HASH_STEP_SECONDS 1.0
#define FIRST_HASH_STEP_SECONDS 0.1

/* Orders of magnitude, on any recent CPU. */
#define LEAF_SECONDS 300e-9
#define GRID_CELL_SECONDS 0.2e-9
#define SETUP_SECONDS 20e-6

#define LEAF_CELLS (BITMAP_SIDE * BITMAP_SIDE)

/* A leaf of sparse machinery or ash holds about a dozen cells. */
static double estimated_leaves(const struct extent *extent) {
    double columns = integer_roughly(extent->size[AXIS_X].value) / BITMAP_SIDE + 1;
    double rows = integer_roughly(extent->size[AXIS_Y].value) / BITMAP_SIDE + 1;
    return fmin(columns * rows, integer_roughly(extent->population.value) / 12);
}

double choice_handover_seconds(const struct choice *choice, const struct extent *extent) {
    return SETUP_SECONDS + estimated_leaves(extent) * LEAF_SECONDS +
           choice->dense_cells * GRID_CELL_SECONDS;
}

/* Yes, unless spelling the pattern out would make it many times larger than its tree. */
bool choice_starts_direct(const struct choice *choice, const zoe_pattern *pattern) {
    const struct tree *tree = &pattern->tree;
    if (choice->dense_cells > 0)
        return choice->dense_cells / LEAF_CELLS <= 16.0 * tree->leaves.count + 4096;
    uint64_t distinct_cells = 0;
    for (node_id leaf = 1; leaf < tree->leaves.count; leaf++)
        distinct_cells += tree_leaf_population(tree, leaf);
    return integer_roughly(pattern->extent.population.value) <=
           2.0 * (double)distinct_cells + 10000;
}

/* Half of what is left for trials, so that there is always some for a later one. */
static double trial_allowance(const struct choice *choice, double left) {
    double projected = choice->elapsed + left * choice->direct_pace;
    return fmin((TRIAL_SHARE * projected - choice->wasted) / 2,
                fmax(TRIAL_SECONDS, 2 * choice->trial_start));
}

static bool trial_is_lost(const struct choice *choice, double left) {
    return choice->trial_loss > 0 && choice->trial_loss > trial_allowance(choice, left);
}

double choice_slice(const struct choice *choice, bool on_hash, double left) {
    if (!on_hash)
        return fmin(fmax(choice->elapsed / 8, FIRST_REVIEW), LONGEST_DIRECT_SLICE);
    double slice = fmin(fmax(FIRST_HASH_STEP_SECONDS, 4 * choice->elapsed),
                        fmax(HASH_STEP_SECONDS, choice->elapsed / 8));
    bool in_doubt = choice->direct_pace > 0 &&
                    (!choice->hash_pace || choice->hash_pace > choice->direct_pace / 2);
    return in_doubt ? fmin(slice, trial_allowance(choice, left) / 2) : slice;
}

void choice_record_slice(struct choice *choice, bool on_hash, double seconds, double generations) {
    choice->elapsed += seconds;
    *(on_hash ? &choice->hash_pace : &choice->direct_pace) = seconds / generations;
    if (on_hash && choice->direct_pace > 0)
        choice->trial_loss =
            fmax(choice->trial_loss + seconds - generations * choice->direct_pace, 0);
}

bool choice_review_is_due(const struct choice *choice, bool on_hash, double left) {
    return choice->elapsed >= fmax(choice->next_review, FIRST_REVIEW) ||
           (on_hash && trial_is_lost(choice, left));
}

bool choice_begins_trial(struct choice *choice, double handover_seconds, double left) {
    choice->next_review = choice->elapsed * 2;
    choice->trial_start = choice->elapsed;
    /* There and back, with a first step in between. */
    if (trial_allowance(choice, left) < 8 * handover_seconds)
        return false;
    choice->trial_loss = 2 * handover_seconds;
    return true;
}

bool choice_wants_probe(struct choice *choice, double handover_seconds, double left) {
    choice->next_review = choice->elapsed * 2;
    /* A probe is a snapshot, a load and some rounds with everything awake. */
    double cost = 4 * handover_seconds;
    if (left * choice->hash_pace < 2 * cost) {
        choice->trial_loss = 0; /* too late to be worth going back */
        return false;
    }
    return trial_is_lost(choice, left) || cost < PROBE_SHARE * choice->elapsed;
}

bool choice_ends_trial(struct choice *choice, double direct_pace, double left) {
    /* The loss was reckoned from an older pace, which a growing pattern makes too kind. */
    bool was_lost = trial_is_lost(choice, left);
    choice->direct_pace = isfinite(direct_pace) ? direct_pace : 0;
    if (direct_pace >= choice->hash_pace)
        choice->trial_loss = 0;
    else if (was_lost)
        choice->wasted += choice->trial_loss;
    return was_lost && direct_pace < choice->hash_pace;
}
