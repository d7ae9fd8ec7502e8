/* Rules, each with the grid that it runs on. */
#ifndef ZOE_RULE_H
#define ZOE_RULE_H

#include <zoe/context.h>
#include <zoe/job.h>

#define ZOE_MAX_STATES 256

/* Immutable, so threads may share it. */
typedef struct zoe_rule zoe_rule;

/* Where to look for a rule's table or tree, in this order, before the user's folders and Golly's.
 * Any may be NULL. */
typedef struct {
    const char *text; /* any text: a rule in it runs from its line "@RULE name" to the next such */
    size_t length;
    const char *beside; /* the pattern's own folder */
    const char *folder; /* one that the user named */
} zoe_rule_places;

/* Reads any usual spelling, a common name or the name of a .rule file, with an optional grid:
 * "B36/S23", "345/2/4", "HighLife:T100,80", "Langtons-Loops". ZOE_E_NOT_FOUND means a name that is
 * in none of the places. `places` may be NULL. The caller owns *out, which borrows nothing. */
ZOE_API zoe_status zoe_rule_find(const char *text, const zoe_rule_places *places, zoe_rule **out,
                                 zoe_error *err);
/* The same within a budget and a job, either of which may be NULL: a table can take seconds and
 * hundreds of megabytes to compile. The finished rule does not count, and may outlive `ctx`. */
ZOE_API zoe_status zoe_rule_load(zoe_context *ctx, const char *text, const zoe_rule_places *places,
                                 zoe_job *job, zoe_rule **out, zoe_error *err);
/* zoe_rule_find with no places. */
ZOE_API zoe_status zoe_rule_parse(const char *text, zoe_rule **out, zoe_error *err);
/* The rule on another grid, such as ":T64,64"; "" is the unbounded plane. The caller owns *out. */
ZOE_API zoe_status zoe_rule_with_grid(const zoe_rule *rule, const char *grid, zoe_rule **out,
                                      zoe_error *err);
/* The same rule, for the caller to own too. It cannot fail. */
ZOE_API zoe_rule *zoe_rule_share(const zoe_rule *rule);
ZOE_API void zoe_rule_free(zoe_rule *rule);

/* Golly's canonical spelling, grid included. Borrowed from the rule. */
ZOE_API const char *zoe_rule_name(const zoe_rule *rule);

/* From 2 to ZOE_MAX_STATES. State 0 is empty space. */
ZOE_API unsigned zoe_rule_states(const zoe_rule *rule);
/* False if its cells are hexagons or triangles, which not every turn suits. */
ZOE_API bool zoe_rule_has_square_cells(const zoe_rule *rule);

/* As 0xRRGGBB: from the rule's file, or else as Golly shows its family. They suit the colour of
 * state 0, which is dark unless the file says otherwise. */
ZOE_API uint32_t zoe_rule_colour(const zoe_rule *rule, unsigned state);
/* False for a two-state rule that names no colours, where any two will do. */
ZOE_API bool zoe_rule_has_colours(const zoe_rule *rule);

/* The rule's file, from "@RULE" on, if it was found in one of the caller's places; otherwise NULL.
 * Saved with a pattern, it lets that be opened again. Borrowed from the rule. */
ZOE_API const char *zoe_rule_embedded_text(const zoe_rule *rule);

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
