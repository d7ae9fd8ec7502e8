/* The notations for rules that look a cell's 3x3 square up. */
#include "rule/letters.h"

#include "base/common.h"

#define FULL_SQUARE ((1U << SQUARE_CELLS) - 1)

/* Rules that mark cells with further states, over a two-state rule. */
static const struct marking {
    const char *suffix;
    enum family family;
    unsigned states;
} markings[] = {
    {"History", FAMILY_SUPER, 7},
    {"Super", FAMILY_SUPER, 26},
    {"Investigator", FAMILY_INVESTIGATOR, 21},
};

static const struct marking *take_marking(struct span *text) {
    for (size_t i = 0; i < COUNT_OF(markings); i++)
        if (take_suffix(text, markings[i].suffix))
            return &markings[i];
    return NULL;
}

const char *take_marking_suffix(struct span *text) {
    const struct marking *marking = take_marking(text);
    return marking ? marking->suffix : "";
}

static zoe_status read_states(struct spelling *spelling, zoe_rule *rule) {
    int64_t states = 0;
    TRY(spelling_number(spelling, "the number of states", 2, ZOE_MAX_STATES, &states));
    rule->family = FAMILY_GENERATIONS;
    rule->states = (unsigned)states;
    return ZOE_OK;
}

/* "/4", "/C4" or "/G4", if it is there. */
static zoe_status read_last_field(struct spelling *spelling, zoe_rule *rule) {
    if (rule->family == FAMILY_GENERATIONS ||
        !(spelling_skip(spelling, "/") || spelling_skip(spelling, "_")))
        return ZOE_OK;
    if (!spelling_skip(spelling, "C"))
        spelling_skip(spelling, "G");
    return read_states(spelling, rule);
}

/* A live cell stays, and the three cells above a dead one decide its birth. */
static zoe_status read_wolfram(struct spelling *spelling, zoe_rule *rule) {
    const char *start = ++spelling->rest.at;
    int64_t number = 0;
    TRY(spelling_number(spelling, "Wolfram's number", 0, 255, &number));
    if (number % 2)
        return MISSPELT_AT(spelling, start, "an odd Wolfram rule would fill all of empty space");
    for (unsigned square = 0; square <= FULL_SQUARE; square++) {
        unsigned above = (square & 1) << 2 | (square & 2) | (square & 4) >> 2;
        lookup_set(rule->lookups, square, (square >> SQUARE_CENTRE | number >> above) & 1);
    }
    rule_name_append(rule, "W%d", (int)number);
    return ZOE_OK;
}

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static bool map_bit(const char *digits, unsigned index) {
    return (strchr(base64, digits[index / 6]) - base64) >> (5 - index % 6) & 1;
}

/* The cells in reading order make a number, the first as its highest bit. */
static unsigned map_index(unsigned square, unsigned cells) {
    unsigned index = 0;
    for (; cells; cells &= cells - 1)
        index = index << 1 | (square >> lowest_bit(cells) & 1);
    return index;
}

/* Golly's two-state algorithms, unlike its others, read the hexagon's bottom row first. */
static unsigned bottom_row_first(unsigned index) {
    return index >> 5 | (index & 0x1c) | (index & 3) << 5;
}

static void name_map(const char *digits, int length, bool exchanges_rows, zoe_rule *rule) {
    rule_name_append(rule, "MAP");
    for (unsigned digit = 0; digit < (unsigned)length; digit++) {
        unsigned value = 0;
        for (unsigned index = 6 * digit; index < 6 * digit + 6; index++)
            value =
                value << 1 |
                map_bit(digits, exchanges_rows && index < 128 ? bottom_row_first(index) : index);
        rule_name_append(rule, "%c", base64[value]);
    }
    if (rule->states > 2)
        rule_name_append(rule, "/%u", rule->states);
}

static zoe_status read_map(struct spelling *spelling, zoe_rule *rule) {
    span_skip(&spelling->rest, "MAP");
    const char *digits = spelling->rest.at, *end = digits;
    while (end < spelling->rest.end && strchr(base64, *end))
        end++;
    /* The slash before a number of states is a digit too. */
    int found = (int)(end - digits), length = found >= 86 ? 86 : found >= 22 ? 22 : 6;
    if (found < length || (found > length && digits[length] != '/'))
        return MISSPELT_AT(spelling, end, "MAP takes 86, 22 or 6 base64 digits, not %d", found);
    rule->neighbours = length == 86 ? MOORE : length == 22 ? HEXAGONAL : VON_NEUMANN;
    spelling->rest.at += length;
    span_skip(&spelling->rest, "==");
    bool is_unmarked_hexagon = rule->neighbours == HEXAGONAL && rule->family == FAMILY_TWO_STATE;
    TRY(read_last_field(spelling, rule));
    bool bottom_first = is_unmarked_hexagon && rule->family == FAMILY_TWO_STATE;
    for (unsigned square = 0; square <= FULL_SQUARE; square++) {
        unsigned index = map_index(square, rule->neighbours | 1U << SQUARE_CENTRE);
        lookup_set(rule->lookups, square,
                   map_bit(digits, bottom_first ? bottom_row_first(index) : index));
    }
    /* The name drops a "/2", and must then be read the other way. */
    name_map(digits, length, is_unmarked_hexagon && !bottom_first && rule->states == 2, rule);
    return ZOE_OK;
}

/* One half of a rule, such as "B36", "s" or "2-a3". */
struct half {
    int letter; /* 'B', 'S' or 0 */
    struct conditions conditions;
};

static zoe_status read_half(struct spelling *spelling, const zoe_rule *rule, struct half *out) {
    out->letter = spelling_skip(spelling, "B") ? 'B' : spelling_skip(spelling, "S") ? 'S' : 0;
    return conditions_read(spelling, rule->neighbours, &out->conditions);
}

static void name_halves(const struct conditions *birth, const struct conditions *survival,
                        zoe_rule *rule) {
    bool decays = rule->states > 2;
    rule_name_append(rule, "%s", decays ? "" : "B");
    conditions_name(decays ? survival : birth, rule);
    rule_name_append(rule, "%s", decays ? "/" : "/S");
    conditions_name(decays ? birth : survival, rule);
    if (decays)
        rule_name_append(rule, "/%u", rule->states);
    if (rule->neighbours != MOORE)
        rule_name_append(rule, "%c", rule->neighbours == HEXAGONAL ? 'H' : 'V');
}

/* Without letters, survival comes first: "23/3" is "B3/S23". */
static zoe_status read_halves(struct spelling *spelling, zoe_rule *rule) {
    rule->neighbours = take_suffix(&spelling->rest, "H")   ? HEXAGONAL
                       : take_suffix(&spelling->rest, "V") ? VON_NEUMANN
                                                           : MOORE;
    if (spelling_skip(spelling, "G")) {
        TRY(read_states(spelling, rule));
        spelling_skip(spelling, "/");
    }
    struct half first = {0}, second = {0};
    TRY(read_half(spelling, rule, &first));
    bool separated = spelling_skip(spelling, "/") || spelling_skip(spelling, "_") ||
                     spelling_skip(spelling, "\\") || spelling_skip(spelling, ",");
    const char *middle = spelling->rest.at;
    TRY(read_half(spelling, rule, &second));
    if (!separated && !first.letter && !second.letter)
        return MISSPELT_AT(spelling, middle, "write births and survivals as in B3/S23");
    if (first.letter && first.letter == second.letter)
        return MISSPELT_AT(spelling, middle, "%c comes twice", first.letter);
    TRY(read_last_field(spelling, rule));

    bool birth_first = first.letter == 'B' || second.letter == 'S';
    const struct conditions *birth = &(birth_first ? &first : &second)->conditions,
                            *survival = &(birth_first ? &second : &first)->conditions;
    rule->lookups[0] = conditions_lookup(birth, survival, rule->neighbours);
    name_halves(birth, survival, rule);
    return ZOE_OK;
}

/* With B0 the background comes alive, and then stays so or blinks. Either way the lookups that
 * result follow the cells that differ from it. */
static void follow_background(zoe_rule *rule) {
    const struct lookup given = rule->lookups[0];
    rule->lookups[1] = given;
    if (!lookup_get(&given, 0))
        return;
    rule->alternates = !lookup_get(&given, FULL_SQUARE);
    for (unsigned square = 0; square <= FULL_SQUARE; square++) {
        bool on_dead = lookup_get(&given, square),
             on_live = lookup_get(&given, square ^ FULL_SQUARE);
        lookup_set(&rule->lookups[0], square, rule->alternates ? !on_dead : !on_live);
        lookup_set(&rule->lookups[1], square, rule->alternates ? on_live : !on_live);
    }
}

static zoe_status add_marking(struct spelling *spelling, const struct marking *marking,
                              zoe_rule *rule) {
    if (rule->states > 2 || rule->alternates || *rule->name == 'W')
        return MISSPELT(spelling,
                        "%s goes with a two-state rule that is not Wolfram's, and whose "
                        "background does not blink",
                        marking->suffix);
    rule->family = marking->family;
    rule->states = marking->states;
    if (strcmp(rule->name, "B3/S23") == 0)
        *rule->name = '\0';
    rule_name_append(rule, "%s%s", *rule->name ? "" : "Life", marking->suffix);
    return ZOE_OK;
}

static bool starts_with_number(struct span text, const char *letter) {
    return span_skip(&text, letter) && is_digit(span_peek(text));
}

static bool has_halves(struct span text) {
    bool lettered = span_skip(&text, "B") || span_skip(&text, "S") || span_skip(&text, "G");
    span_skip_blanks(&text);
    return is_digit(span_peek(text)) || span_peek(text) == '/' ||
           (lettered && span_only(text, "BSbs_0123456789"));
}

zoe_status read_square_rule(struct spelling *spelling, zoe_rule *rule) {
    const struct marking *marking = take_marking(&spelling->rest);
    struct span text = spelling->rest;
    rule->family = marking ? marking->family : FAMILY_TWO_STATE;
    rule->states = 2;
    rule->neighbours = MOORE;
    if (span_length(text) == strlen("Life") && span_skip(&spelling->rest, "Life"))
        TRY(read_halves(&(struct spelling){.rest = span_of("B3/S23")}, rule));
    else if (span_starts(text, "MAP"))
        TRY(read_map(spelling, rule));
    else if (starts_with_number(text, "W"))
        TRY(read_wolfram(spelling, rule));
    else if (has_halves(text))
        TRY(read_halves(spelling, rule));
    else
        return ZOE_E_NOT_FOUND;
    TRY(spelling_end(spelling));
    if (rule->states > 2 && lookup_get(rule->lookups, 0))
        return MISSPELT_AT(spelling, text.at, "a Generations rule cannot have B0");
    if (rule->states == 2)
        rule->family = FAMILY_TWO_STATE;
    follow_background(rule);
    return marking ? add_marking(spelling, marking, rule) : ZOE_OK;
}
