/* Rules from and to their spellings. */
#include "rule/rule.h"

#include "base/error.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct transitions life = {.birth = 1 << 3, .survival = 1 << 2 | 1 << 3};

bool transitions_are_life(struct transitions transitions) {
    return transitions.birth == life.birth && transitions.survival == life.survival;
}

void counts_format(uint16_t set, char out[10]) {
    for (int count = 0; count <= 8; count++)
        if (set >> count & 1)
            *out++ = (char)('0' + count);
    *out = '\0';
}

static bool outcome_of(struct transitions transitions, unsigned square) {
    bool alive = square >> SQUARE_CENTRE & 1;
    return (alive ? transitions.survival : transitions.birth) >>
               (__builtin_popcount(square) - alive) &
           1;
}

static struct lookup lookup_of(struct transitions transitions) {
    struct lookup lookup = {0};
    for (unsigned square = 0; square < 1 << SQUARE_CELLS; square++)
        lookup.bits[square / 64] |= (uint64_t)outcome_of(transitions, square) << square % 64;
    return lookup;
}

bool lookup_transitions(const struct lookup *lookup, struct transitions *out) {
    *out = (struct transitions){0};
    for (unsigned count = 0; count <= 8; count++) {
        unsigned ring = (1U << count) - 1, square = ring % 16 | ring / 16 << (SQUARE_CENTRE + 1);
        out->birth |= (uint16_t)(lookup_get(lookup, square) << count);
        out->survival |= (uint16_t)(lookup_get(lookup, square | 1 << SQUARE_CENTRE) << count);
    }
    struct lookup expected = lookup_of(*out);
    return memcmp(&expected, lookup, sizeof expected) == 0;
}

bool rule_transitions(const zoe_rule *rule, struct transitions *out) {
    *out = (struct transitions){0};
    return rule->family == FAMILY_TWO_STATE && !rule->alternates &&
           lookup_transitions(rule->lookups, out);
}

bool rule_is_plain_life(const zoe_rule *rule) {
    struct transitions transitions;
    return rule_transitions(rule, &transitions) && transitions_are_life(transitions) &&
           !grid_is_bounded(&rule->grid);
}

/* One half of a rule, such as "B36", "s" or "23". */
struct half {
    int letter; /* 'B', 'S' or 0 */
    uint16_t counts;
};

static struct half read_half(const char **text) {
    const char *at = *text + strspn(*text, " ");
    struct half half = {0};
    if (*at && strchr("BbSs", *at))
        half.letter = toupper((unsigned char)*at++);
    for (; isdigit((unsigned char)*at); at++)
        half.counts |= (uint16_t)(1 << (*at - '0'));
    *text = at + strspn(at, " ");
    return half;
}

/* Without letters, survival comes first: "23/3" is "B3/S23". */
static bool read_halves(const char *text, struct transitions *out) {
    struct half first = read_half(&text);
    bool separated = *text && strchr("/_\\,", *text);
    text += separated;
    struct half second = read_half(&text);
    if (*text || (first.letter && first.letter == second.letter))
        return false;
    if (!separated && (!first.letter || (second.counts && !second.letter)))
        return false;
    bool birth_first = first.letter == 'B' || second.letter == 'S';
    *out = birth_first ? (struct transitions){first.counts, second.counts}
                       : (struct transitions){second.counts, first.counts};
    return true;
}

static zoe_status parse_transitions(const char *text, struct transitions *out, zoe_error *err) {
    const char *spelling = rule_for_name(text);
    if (!read_halves(spelling ? spelling : text, out))
        return FAIL(err, ZOE_E_UNSUPPORTED,
                    "unknown rule \"%.60s\"; zoe runs two-state rules such as B36/S23, and the "
                    "names that `zoe list` shows",
                    text);
    if ((out->birth | out->survival) >> 9)
        return FAIL(err, ZOE_E_SYNTAX, "the rule \"%.60s\" counts 9 neighbours, but a cell has 8",
                    text);
    if (out->birth & 1)
        return FAIL(err, ZOE_E_UNSUPPORTED, "the rule \"%.60s\" has B0, which is not supported",
                    text);
    return ZOE_OK;
}

zoe_status zoe_rule_parse(const char *text, zoe_rule **out, zoe_error *err) {
    char family[MAX_RULE_TEXT + 1];
    if (strlen(text) > MAX_RULE_TEXT)
        return FAIL(err, ZOE_E_RANGE, "the rule \"%.20s...\" is past the limit of %d characters",
                    text, MAX_RULE_TEXT);
    size_t length = strcspn(text, ":");
    snprintf(family, sizeof family, "%.*s", (int)length, text);
    struct transitions transitions = {0};
    struct grid grid = {0};
    TRY(parse_transitions(family, &transitions, err));
    if (text[length])
        TRY(grid_parse(text + length + 1, &grid, err));
    char birth[10], survival[10], suffix[32];
    counts_format(transitions.birth, birth);
    counts_format(transitions.survival, survival);
    grid_format(&grid, suffix, sizeof suffix);
    zoe_rule *rule = malloc(sizeof *rule);
    if (!rule)
        return FAIL_MEMORY(err);
    *rule = (zoe_rule){.references = 1, .grid = grid, .states = 2, .neighbours = 0757};
    rule->lookups[0] = rule->lookups[1] = lookup_of(transitions);
    if (asprintf(&rule->name, "B%s/S%s%s", birth, survival, suffix) < 0) {
        free(rule);
        return FAIL_MEMORY(err);
    }
    *out = rule;
    return ZOE_OK;
}

zoe_rule *zoe_rule_share(const zoe_rule *rule) {
    zoe_rule *shared = (zoe_rule *)rule;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void zoe_rule_free(zoe_rule *rule) {
    if (!rule || atomic_fetch_sub(&rule->references, 1) > 1)
        return;
    free(rule->name);
    free(rule);
}

unsigned zoe_rule_states(const zoe_rule *rule) { return rule->states; }

zoe_grid zoe_rule_grid(const zoe_rule *rule) {
    const struct grid *grid = &rule->grid;
    return (zoe_grid){grid->topology, grid_start(grid, AXIS_X), grid_start(grid, AXIS_Y),
                      grid->size[AXIS_X], grid->size[AXIS_Y]};
}

zoe_status zoe_rule_find(const char *text, const zoe_rule_places *places, zoe_rule **out,
                         zoe_error *err) {
    (void)places;
    return zoe_rule_parse(text, out, err);
}

zoe_status zoe_rule_with_grid(const zoe_rule *rule, const char *grid, zoe_rule **out,
                              zoe_error *err) {
    char text[MAX_RULE_TEXT + 2];
    snprintf(text, sizeof text, "%.*s%s", (int)strcspn(rule->name, ":"), rule->name, grid);
    return zoe_rule_parse(text, out, err);
}

uint32_t zoe_rule_colour(const zoe_rule *rule, unsigned state) {
    return state && state < rule->states ? 0xffffff : 0x303030;
}

bool zoe_rule_has_colours(const zoe_rule *rule) { return rule->states > 2; }

const char *zoe_rule_embedded_text(const zoe_rule *rule) {
    (void)rule;
    return NULL;
}

const char *zoe_rule_name(const zoe_rule *rule) { return rule->name; }
