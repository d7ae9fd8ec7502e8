#include "support.h"

#include <time.h>

zoe_status lp_advance(zoe_world *world, int64_t generations, zoe_job *job, zoe_error *err) {
    SCRATCH(count);
    zoe_int_set(count, generations);
    return zoe_world_advance(world, count, job, err);
}

zoe_status lp_count(zoe_world *world, int64_t *alive, double *spread, zoe_error *err) {
    zoe_extent extent;
    TRY(zoe_world_measure(world, &extent, err));
    *alive = lp_small(extent.population);
    if (spread)
        *spread = (double)lp_small(extent.width) * (double)lp_small(extent.height);
    return ZOE_OK;
}

struct lp_words lp_grouped(int64_t number) {
    struct lp_words words;
    SCRATCH(value);
    zoe_int_set(value, number);
    utf8_copy(words.text, sizeof words.text, figure_of(value, 18).text);
    return words;
}

struct lp_words lp_today(void) {
    struct lp_words words;
    time_t now = time(NULL);
    strftime(words.text, sizeof words.text, "%Y-%m-%d", localtime_r(&now, &(struct tm){0}));
    return words;
}
