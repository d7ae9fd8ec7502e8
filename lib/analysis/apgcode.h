/* Working out an object's apgcode, and its common name. */
#ifndef ANALYSIS_APGCODE_H
#define ANALYSIS_APGCODE_H

#include "analysis/shape.h"

/* Catagolue's limit. An object with no shorter spelling is only "oversized". */
#define MAX_SPELLING 1280
#define MAX_APGCODE (MAX_SPELLING + 32)

/* The best spelling so far. All zeros has none. */
struct spelling {
    size_t length;
    char text[MAX_SPELLING + 1];
};

/* Catagolue spells the objects of two-state and Generations rules, but not on triangles. */
bool has_apgcodes(const struct lab *lab);

/* Tries one phase in each orientation that the rule cannot tell apart. */
void spelling_consider(struct lab *lab, struct spelling *best, struct spots phase);
void apgcode_format(const struct spelling *best, int64_t period, bool moves, uint64_t population,
                    char out[MAX_APGCODE]);

/* NULL if there is none. The same code is another object in another rule, so only Life has any. */
const char *common_name(const char *apgcode, const zoe_rule *rule);

#endif
