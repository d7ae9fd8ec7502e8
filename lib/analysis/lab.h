/* What the steps of one analysis share: the rule, a budget of work, and the first failure.
 *
 * Once the work is used up or something has failed, every step gives up at once with "no". So a
 * "yes" can always be trusted, and a caller need only look at `status` at the end. */
#ifndef ANALYSIS_LAB_H
#define ANALYSIS_LAB_H

#include "analysis/symmetry.h"
#include "base/common.h"
#include "base/error.h"
#include "base/job.h"
#include "base/memory.h"
#include "rule/rule.h"

struct lab {
    zoe_context *ctx;
    const zoe_rule *rule; /* borrowed */
    zoe_job *job;
    zoe_error *err;
    zoe_status status;
    /* In units of one listed cell for one generation. Counting work and not time makes verdicts
     * the same on every machine. */
    int64_t work_left;

    int range;               /* how far a cell's neighbours are, at most */
    bool is_plain;           /* one lookup of two states is all there is to the rule */
    bool is_triangular;      /* a cell's neighbours depend on whether its x + y is odd */
    unsigned fewest_parents; /* of any birth, at least */
    int64_t empty_sum;       /* of empty space, in a ranged rule */
    struct turns turns;      /* none until an apgcode needs them */

    struct buffer tallies[2], cursors, around; /* scratch for stepping */
};

/* It has no work to spend yet. */
struct lab lab_open(zoe_context *ctx, const zoe_rule *rule, zoe_job *job, zoe_error *err);
void lab_clear(struct lab *lab);

/* Cells further apart than this share no neighbour. */
static inline int64_t lab_reach(const struct lab *lab) { return 2 * (int64_t)lab->range; }

static inline bool lab_ok(const struct lab *lab) {
    return lab->status == ZOE_OK && lab->work_left >= 0;
}

/* Notes the outcome of a call that was given the lab's `err`. */
static inline bool lab_note(struct lab *lab, zoe_status status) {
    if (lab->status == ZOE_OK)
        lab->status = status;
    return lab_ok(lab);
}

static inline bool lab_spend(struct lab *lab, size_t work) {
    const int checked_bits = 16;
    int64_t before = lab->work_left;
    if (!lab_ok(lab))
        return false;
    lab->work_left -= (int64_t)work;
    return lab_note(lab, (before ^ lab->work_left) >> checked_bits
                             ? zoe_job_check(lab->job, lab->err)
                             : ZOE_OK);
}

static inline bool lab_reserve(struct lab *lab, struct buffer *buffer, size_t size) {
    if (lab_ok(lab) && !buffer_reserve(lab->ctx, buffer, MAX(size, 1)))
        lab_note(lab, FAIL_MEMORY(lab->err));
    return lab_ok(lab) && buffer->data;
}

#endif
