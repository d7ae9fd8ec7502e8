#ifndef TESTS_HAULS_H
#define TESTS_HAULS_H

#include "search/ledger.h"

#include <stdio.h>

/* As "xs4_33 692, xp2_7 668, ...". The caller frees it. */
static inline char *census_text(zoe_context *ctx, struct ledger *ledger) {
    char *text = NULL;
    size_t length = 0;
    FILE *to = open_memstream(&text, &length);
    ledger_sort(ctx, ledger);
    for (size_t i = 0; i < ledger->count && ledger_rows(ledger)[i].count; i++)
        fprintf(to, "%s%s %d", i ? ", " : "", ledger_rows(ledger)[i].apgcode,
                (int)ledger_rows(ledger)[i].count);
    fclose(to);
    return text;
}

#endif
