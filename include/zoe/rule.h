/* Rules, each with the grid that it runs on. */
#ifndef ZOE_RULE_H
#define ZOE_RULE_H

#include <zoe/status.h>

/* Immutable, so threads may share it. */
typedef struct zoe_rule zoe_rule;

/* Reads any usual spelling or a common name, with an optional grid: "B36/S23", "23/3",
 * "HighLife:T100,80". The caller owns *out. */
ZOE_API zoe_status zoe_rule_parse(const char *text, zoe_rule **out, zoe_error *err);
ZOE_API void zoe_rule_free(zoe_rule *rule);

/* Golly's canonical spelling, grid included. Borrowed from the rule. */
ZOE_API const char *zoe_rule_name(const zoe_rule *rule);

typedef struct {
    const char *name, *rule, *description;
} zoe_named_rule;

/* The rules that have common names, from index 0; NULL past the last. */
ZOE_API const zoe_named_rule *zoe_named_rule_at(size_t index);

#endif
