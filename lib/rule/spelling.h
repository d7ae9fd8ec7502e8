/* The notations for rules. Each reader fills in a blank rule, name included, or returns
 * ZOE_E_NOT_FOUND without a message if the text is not meant as its notation. */
#ifndef RULE_SPELLING_H
#define RULE_SPELLING_H

#include "base/error.h"
#include "base/span.h"
#include "rule/rule.h"

/* Room for the longest canonical name, with its grid. */
#define RULE_NAME_SIZE (MAX_RULE_TEXT + 100)

struct spelling {
    struct span whole, rest;
    zoe_error *err;
};

void spelling_complain(const struct spelling *spelling, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
/* Says what is wrong with the text from `at` on, or with what is left of it. */
#define MISSPELT_AT(spelling, at, ...) (spelling_complain(spelling, at, __VA_ARGS__), ZOE_E_SYNTAX)
#define MISSPELT(spelling, ...) MISSPELT_AT(spelling, (spelling)->rest.at, __VA_ARGS__)

/* These consume what they match, and blanks round it. Case does not matter. */
bool spelling_skip(struct spelling *spelling, const char *word);
/* `what` names the number in the message if it is missing or out of range. */
zoe_status spelling_number(struct spelling *spelling, const char *what, int64_t least, int64_t most,
                           int64_t *out);
zoe_status spelling_end(struct spelling *spelling);

void rule_name_append(zoe_rule *rule, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* What follows the colon. */
zoe_status read_grid(struct spelling *spelling, struct grid *out);
/* Rules of a 3x3 square: two-state, Generations, History, Super and Investigator. */
zoe_status read_square_rule(struct spelling *spelling, zoe_rule *rule);
/* Larger than Life and HROT. */
zoe_status read_ranged_rule(struct spelling *spelling, zoe_rule *rule);
/* Rules of triangles and tripods in B/S notation, which become HROT rules. */
zoe_status read_triangular_rule(struct spelling *spelling, zoe_rule *rule);
/* These rules have fewer grids than the others, and with other sizes. */
zoe_status read_ranged_grid(struct spelling *spelling, zoe_rule *rule);

/* Takes `suffix` off the end of `text`, if something comes before it. */
bool take_suffix(struct span *text, const char *suffix);
/* Takes "History", "Super" or "Investigator" off the end of `text`, and returns it or "". */
const char *take_marking_suffix(struct span *text);
/* The spelling of a rule's common name, or NULL. */
const char *rule_for_name(const char *name);
/* What an ambiguous name could mean, or NULL. */
const char *rule_meanings(const char *name);
/* The .rule file of a rule that zoe has a table for, or NULL. */
const char *rule_built_in_file(const char *name);

#endif
