/* What the steps of one analysis share: the rule, a budget of work, and the first failure.
 *
 * Once the work is used up or something has failed, every step gives up at once with "no". So a
 * "yes" can always be trusted, and a caller need only look at `status` at the end. */
#ifndef ANALYSIS_LAB_H
#define ANALYSIS_LAB_H

#include "base/error.h"
#include "base/job.h"
#include "base/memory.h"
#include "rule/rule.h"

struct lab {
    zoe_context *ctx;
    struct transitions transitions;
    zoe_job *job;
    zoe_error *err;
    zoe_status status;
    /* In units of one listed cell for one generation. Counting work and not time makes verdicts
     * the same on every machine. */
    int64_t work_left;
    struct buffer tallies[2]; /* scratch for shape_tally */
};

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
    return lab_ok(lab) &&
           (buffer_reserve(lab->ctx, buffer, size) || lab_note(lab, FAIL_MEMORY(lab->err)));
}

static inline void lab_clear(struct lab *lab) {
    buffer_free(lab->ctx, &lab->tallies[0]);
    buffer_free(lab->ctx, &lab->tallies[1]);
}

#endif
