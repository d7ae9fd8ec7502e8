/* The library's way with errors and numbers, in the few forms that the game needs. */
#ifndef LIFEPLUS_SUPPORT_H
#define LIFEPLUS_SUPPORT_H

#include "cli/messages.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        zoe_status status_ = (call);                                                               \
        if (status_ != ZOE_OK)                                                                     \
            return status_;                                                                        \
    } while (0)

/* In the game, `err` is never NULL. */
void lp_describe(zoe_error *err, zoe_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define FAIL(err, status, ...) (lp_describe(err, status, __VA_ARGS__), (status))

/* INT64_MAX if it does not fit. */
int64_t lp_small(const zoe_int *number);
zoe_status lp_advance(zoe_world *world, int64_t generations, zoe_job *job, zoe_error *err);
/* Unless NULL, *spread gets the area of the box round the live cells. */
zoe_status lp_count(zoe_world *world, int64_t *alive, double *spread, zoe_error *err);

struct lp_words {
    char text[128];
};

/* "12,345" */
struct lp_words lp_grouped(int64_t number);
/* "2027-01-31", by the local clock. */
struct lp_words lp_today(void);
/* Cuts `text` to fit, and leaves it valid UTF-8 with no control characters. */
void lp_copy_text(char *out, size_t size, const char *text);

#endif
