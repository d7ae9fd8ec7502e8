/* Evolving listed cells, on the plane, in any rule but a History or Super one. */
#ifndef ANALYSIS_STEP_H
#define ANALYSIS_STEP_H

#include "analysis/shape.h"

/* A place that is within range of some cell. The rest means something only for a range of 1. */
struct tally_entry {
    int64_t place;
    uint32_t square, total; /* the cells round it, as a set and counted */
};

/* In reading order, and valid until the lab's next tally or step. */
size_t shape_tally(struct lab *lab, struct spots cells, const struct tally_entry **out);

/* Some of a list's cells, by index. */
struct neighbours {
    uint32_t *indices;
    size_t count;
};

/* The cells in range of a place, itself included, until the next call. The places asked about
 * must come in the order of the last tally, which was of `cells`. */
struct neighbours neighbours_of(struct lab *lab, struct spots cells, int64_t place);

/* Whether the place has a cell next, were there only `around`, of which there is at least one. */
bool cell_after(const struct lab *lab, struct spots cells, int64_t place, struct neighbours around,
                spot *out);

/* Replaces `out`, which must not hold `cells`. */
void shape_step(struct lab *lab, struct spots cells, struct shape *out);

/* About the work of one cell for one generation. */
double cell_work(const struct lab *lab);

#endif
