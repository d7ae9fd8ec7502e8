#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include <stdbool.h>

/* Whether two names have the same letters and digits: "Day & Night" matches "day-night". */
bool names_match(const char *a, const char *b);

#endif
