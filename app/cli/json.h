#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "messages.h"

#include <jansson.h>
#include <stdlib.h>

/* Takes over `object`. */
static inline void print_json_line(FILE *to, json_t *object) {
    char *line = required(json_dumps(required(object), JSON_REAL_PRECISION(6)));
    fprintf(to, "%s\n", line);
    free(line);
    json_decref(object);
}

#endif
