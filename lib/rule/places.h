/* Finding a rule's file by its name. */
#ifndef RULE_PLACES_H
#define RULE_PLACES_H

#include "rule/rule.h"

#define RULE_EXTENSION ".rule"

/* The user's own files come before zoe's common names, and Golly's after them. */
enum whose_files { FILES_OF_USER, FILES_OF_GOLLY };

/* Fills in a blank rule, or returns ZOE_E_NOT_FOUND without a message. */
zoe_status places_load(const zoe_rule_places *places, enum whose_files whose, const char *name,
                       zoe_rule *rule, zoe_error *err);
/* Writes where that looked, as in "no X.rule in a, b or c". */
void places_describe(const zoe_rule_places *places, const char *name, char *out, size_t size);

#endif
