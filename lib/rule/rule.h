#ifndef RULE_RULE_H
#define RULE_RULE_H

#include "rule/grid.h"

#include <zoe/rule.h>

#define MAX_RULE_TEXT 2000 /* as in Golly */

/* Bit n is set if n live neighbours make a dead cell live, or keep a live one so. */
struct transitions {
    uint16_t birth, survival;
};

/* A plain value, copied by assignment. */
struct zoe_rule {
    struct transitions transitions;
    struct grid grid;
    char name[64];
};

zoe_status rule_parse(const char *text, zoe_rule *out, zoe_error *err);
zoe_rule rule_on_grid(struct transitions transitions, struct grid grid);

/* Conway's rule on the unbounded plane, which is meant wherever none is named. */
zoe_rule rule_life(void);
bool rule_is_plain_life(const zoe_rule *rule);
bool transitions_are_life(struct transitions transitions);

/* Writes the neighbour counts in `set` as rising digits. */
void counts_format(uint16_t set, char out[10]);

/* The B/S spelling of a rule's common name, or NULL. */
const char *rule_for_name(const char *name);

#endif
