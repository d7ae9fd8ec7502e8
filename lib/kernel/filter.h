/* A Larger than Life or HROT rule, as a filter over a window's cells in reading order.
 *
 * Running totals along a few directions turn a neighbourhood's sum into that of a few of the
 * totals: four for a square of any size. The weights are differenced along the same directions to
 * find which. Totals may wrap round, since the sum that comes out is known to fit. */
#ifndef KERNEL_FILTER_H
#define KERNEL_FILTER_H

#include "base/memory.h"
#include "rule/rule.h"

#define MAX_TOTALS 6
/* Taps are applied this many at a time, and so are padded to a multiple of it. */
#define TAPS_AT_ONCE 4

/* The cells whose sums are found together. */
#define FILTER_CHUNK 1024

struct tap {
    int32_t offset, weight;
};

/* Sums from `least` to `least` + `spread` give a cell in `state` state 1. */
struct sum_run {
    uint32_t least, spread;
    uint8_t state;
};

struct filter {
    const zoe_rule *rule;
    size_t stride;             /* of a window; a multiple of 64 */
    bool is_wide;              /* sums need 32 bits, not 16 */
    bool counts_state_1;       /* and no other, as most rules do */
    size_t totals[MAX_TOTALS]; /* each direction, as an offset */
    unsigned total_count;
    bool is_triangular;
    struct buffer taps[2]; /* by whether a cell's x + y is odd */
    size_t tap_count[2];
    struct buffer runs[2]; /* by whether the generation is odd; an even number */
    size_t run_count[2];
};

/* False when memory has run out; filter_free is still due. */
bool filter_init(struct filter *filter, zoe_context *ctx, const zoe_rule *rule, size_t stride);
void filter_free(struct filter *filter, zoe_context *ctx);

/* Rows of totals that must read as 0, ahead of the window's. */
#define FILTER_LEAD_ROWS (MAX_TOTALS + 1)

/* For a window that is as high as it is wide. */
static inline size_t filter_scratch_bytes(const struct filter *filter) {
    return (FILTER_LEAD_ROWS + filter->stride + 4) * filter->stride * (filter->is_wide ? 4 : 2);
}

#endif
