#include "base/names.h"

#include <ctype.h>

static int next_letter(const char **name) {
    while (**name && !isalnum((unsigned char)**name))
        ++*name;
    return **name ? tolower((unsigned char)*(*name)++) : 0;
}

bool names_match(const char *a, const char *b) {
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}
