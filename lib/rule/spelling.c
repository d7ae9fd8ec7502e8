#include "rule/spelling.h"

#include "base/common.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define QUOTED_RULE 48
#define QUOTED_PART 16

void spelling_complain(const struct spelling *spelling, const char *at, const char *format, ...) {
    char cause[160], place[QUOTED_PART + 8] = "its end";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    struct span whole = spelling->whole;
    int length = (int)span_length(whole), left = (int)(whole.end - at);
    if (left)
        snprintf(place, sizeof place, "\"%.*s%s\"", MIN(left, QUOTED_PART), at,
                 left > QUOTED_PART ? "..." : "");
    error_fill(spelling->err, ZOE_E_SYNTAX, 0, "the rule \"%.*s%s\" is wrong at %s: %s",
               MIN(length, QUOTED_RULE), whole.at, length > QUOTED_RULE ? "..." : "", place, cause);
}

bool spelling_skip(struct spelling *spelling, const char *word) {
    struct span rest = spelling->rest;
    span_skip_blanks(&rest);
    if (!span_skip(&rest, word))
        return false;
    span_skip_blanks(&rest);
    spelling->rest = rest;
    return true;
}

zoe_status spelling_number(struct spelling *spelling, const char *what, int64_t least, int64_t most,
                           int64_t *out) {
    struct span rest = spelling->rest;
    if (!is_digit(span_peek(rest)))
        return MISSPELT(spelling, "%s should come here", what);
    if (span_number(&rest, out) != NUMBER_OK || *out < least || *out > most)
        return MISSPELT(spelling, "%s has the limits %" PRId64 " and %" PRId64, what, least, most);
    span_skip_blanks(&rest);
    spelling->rest = rest;
    return ZOE_OK;
}

zoe_status spelling_end(struct spelling *spelling) {
    span_skip_blanks(&spelling->rest);
    return span_is_empty(spelling->rest) ? ZOE_OK : MISSPELT(spelling, "nothing more was expected");
}

bool take_suffix(struct span *text, const char *suffix) {
    size_t length = strlen(suffix);
    if (span_length(*text) <= length ||
        !span_starts((struct span){text->end - length, text->end}, suffix))
        return false;
    *text = span_trimmed((struct span){text->at, text->end - length});
    return true;
}

void rule_name_append(zoe_rule *rule, const char *format, ...) {
    size_t length = strlen(rule->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rule->name + length, RULE_NAME_SIZE - length, format, arguments);
    va_end(arguments);
}
