/* The counts and letters that follow B or S, as in "2-a34q". A letter names the arrangements of so
 * many live neighbours that turn or reflect into one another. */
#ifndef RULE_LETTERS_H
#define RULE_LETTERS_H

#include "rule/spelling.h"

/* For each count, a bit for each of its letters. A count without letters has one bit. */
struct conditions {
    uint16_t letters[SQUARE_CELLS];
};

/* `neighbours` is one of the three usual neighbourhoods. */
zoe_status conditions_read(struct spelling *spelling, unsigned neighbours, struct conditions *out);
/* Appends the shortest spelling to the rule's name. */
void conditions_name(const struct conditions *conditions, zoe_rule *rule);
struct lookup conditions_lookup(const struct conditions *birth, const struct conditions *survival,
                                unsigned neighbours);

#endif
