#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

int64_t lp_small(const zoe_int *number) {
    int64_t value;
    return zoe_int_get(number, &value) ? value : INT64_MAX;
}

zoe_status lp_advance(zoe_world *world, int64_t generations, zoe_job *job, zoe_error *err) {
    zoe_int *count = required(zoe_int_new(generations));
    zoe_status status = zoe_world_advance(world, count, job, err);
    zoe_int_free(count);
    return status;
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
    char digits[24];
    struct lp_words words = {""};
    int count = snprintf(digits, sizeof digits, "%" PRId64, number);
    for (int i = 0, at = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0)
            words.text[at++] = ',';
        words.text[at++] = digits[i];
    }
    return words;
}

struct lp_words lp_today(void) {
    struct lp_words words;
    time_t now = time(NULL);
    strftime(words.text, sizeof words.text, "%Y-%m-%d", localtime_r(&now, &(struct tm){0}));
    return words;
}
