/* Counting objects by apgcode, split as Catagolue splits them. */
#ifndef ANALYSIS_CENSUS_H
#define ANALYSIS_CENSUS_H

#include "analysis/model.h"
#include "base/map.h"

#include <zoe/fate.h>

/* All zeros is an empty census. */
struct census {
    struct buffer entries; /* zoe_census_entry, each owning its apgcode */
    size_t count;
    struct map positions; /* of apgcodes, by hash */
};

void census_add(struct lab *lab, struct census *census, const struct model *model,
                const struct object *object);
/* Commonest first. Nothing may be added afterwards. */
void census_sort(struct census *census);
void census_free(zoe_context *ctx, struct census *census);

/* Of the cells on a bounded grid. False unless they are all objects that need no edge. */
bool census_of_grid(struct lab *lab, struct census *census, const zoe_pattern *pattern,
                    int64_t period);

#endif
