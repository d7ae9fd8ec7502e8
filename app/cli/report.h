/* A run's figures, as text, JSON lines or CSV. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "options.h"

#include <stdio.h>

struct report {
    FILE *to;
    enum { STYLE_NONE, STYLE_SUMMARY, STYLE_TABLE, STYLE_JSON, STYLE_CSV } style;
    bool started;
};

struct figures {
    const zoe_int *generation;
    zoe_extent extent;
    const char *rule, *engine;
    const char *gpu; /* NULL unless one has done some of the work */
    double seconds;
};

struct report report_for(const struct options *options, FILE *to);
/* A line of a table, which needs no more than this. */
void report_row(struct report *report, const zoe_int *generation, const zoe_int *population);
void report_print(struct report *report, const struct figures *figures);

#endif
