/* Rules, each with the grid that it runs on. */
#ifndef ZOE_RULE_H
#define ZOE_RULE_H

#include <zoe/status.h>

#define ZOE_MAX_STATES 256

/* Immutable, so threads may share it. */
typedef struct zoe_rule zoe_rule;

/* Reads any usual spelling or a common name, with an optional grid: "B36/S23", "23/3",
 * "HighLife:T100,80". The caller owns *out. */
ZOE_API zoe_status zoe_rule_parse(const char *text, zoe_rule **out, zoe_error *err);
/* The same rule, for the caller to own too. It cannot fail. */
ZOE_API zoe_rule *zoe_rule_share(const zoe_rule *rule);
ZOE_API void zoe_rule_free(zoe_rule *rule);

/* Golly's canonical spelling, grid included. Borrowed from the rule. */
ZOE_API const char *zoe_rule_name(const zoe_rule *rule);

/* From 2 to ZOE_MAX_STATES. State 0 is empty space. */
ZOE_API unsigned zoe_rule_states(const zoe_rule *rule);

typedef enum {
    ZOE_PLANE, /* unbounded, or with walls */
    ZOE_TORUS,
    ZOE_KLEIN_BOTTLE,
    ZOE_CROSS_SURFACE,
    ZOE_SPHERE,
    ZOE_HELIX, /* each row's end leads into the next row */
} zoe_topology;

/* A side is 0, and so is its coordinate, in a direction in which there is no bound. */
typedef struct {
    zoe_topology topology;
    int64_t x, y, width, height;
} zoe_grid;

ZOE_API zoe_grid zoe_rule_grid(const zoe_rule *rule);

typedef struct {
    const char *name, *rule, *description;
} zoe_named_rule;

/* The rules that have common names, from index 0; NULL past the last. */
ZOE_API const zoe_named_rule *zoe_named_rule_at(size_t index);

#endif
