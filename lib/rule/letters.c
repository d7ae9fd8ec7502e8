#include "rule/letters.h"

#include "base/common.h"

#include <ctype.h>

#define MOST_LETTERS 13

/* One arrangement for each letter, as a ring that runs clockwise from north in its lowest bit. */
struct alphabet {
    const char *letters;
    uint8_t rings[MOST_LETTERS];
};

/* Counts past half the neighbours take the letters of their dead cells. */
struct neighbourhood {
    unsigned size, turn; /* the places that the smallest turn moves a cell round the ring */
    uint8_t cells[8];
    struct alphabet alphabets[5];
};

static const struct neighbourhood moore = {
    .size = 8,
    .turn = 2,
    .cells = {1, 2, 5, 8, 7, 6, 3, 0},
    .alphabets = {
        [1] = {"ce", {0x02, 0x01}},
        [2] = {"aceikn", {0x03, 0x0a, 0x05, 0x11, 0x09, 0x22}},
        [3] = {"aceijknqry", {0x07, 0x2a, 0x15, 0x0e, 0x0d, 0x25, 0x0b, 0x23, 0x13, 0x29}},
        [4] = {"aceijknqrtwyz",
               {0x0f, 0xaa, 0x55, 0x1b, 0x35, 0x2d, 0x2e, 0x27, 0x17, 0x39, 0x36, 0x2b, 0x33}},
    }};
static const struct neighbourhood hexagonal = {
    .size = 6,
    .turn = 1,
    .cells = {1, 5, 8, 7, 3, 0},
    .alphabets = {[2] = {"omp", {0x03, 0x05, 0x09}}, [3] = {"omp", {0x07, 0x0b, 0x15}}}};
static const struct neighbourhood von_neumann = {.size = 4, .turn = 1, .cells = {1, 5, 7, 3}};

static const struct neighbourhood *neighbourhood_of(unsigned neighbours) {
    return neighbours == MOORE ? &moore : neighbours == HEXAGONAL ? &hexagonal : &von_neumann;
}

static struct alphabet alphabet_of(const struct neighbourhood *around, unsigned count) {
    struct alphabet alphabet = around->alphabets[MIN(count, around->size - count)];
    alphabet.letters = alphabet.letters ? alphabet.letters : "";
    for (int i = 0; i < MOST_LETTERS && 2 * count > around->size; i++)
        alphabet.rings[i] ^= (uint8_t)low_bits(around->size);
    return alphabet;
}

static uint16_t all_of(const char *letters) {
    return (uint16_t)low_bits((unsigned)MAX(strlen(letters), 1));
}

static zoe_status read_letters(struct spelling *spelling, unsigned count, const char *letters,
                               uint16_t *chosen) {
    for (;; spelling->rest.at++) {
        int letter = tolower(span_peek(spelling->rest));
        if (!is_letter(letter) || letter == 'b' || letter == 's')
            return ZOE_OK;
        const char *found = strchr(letters, letter);
        if (!found)
            return MISSPELT(spelling, "the count %u takes %s%s here", count,
                            *letters ? "only the letters " : "no letters", letters);
        *chosen |= (uint16_t)(1 << (found - letters));
    }
}

zoe_status conditions_read(struct spelling *spelling, unsigned neighbours, struct conditions *out) {
    const struct neighbourhood *around = neighbourhood_of(neighbours);
    *out = (struct conditions){0};
    for (unsigned seen = 0; is_digit(span_peek(spelling->rest));) {
        unsigned count = span_peek(spelling->rest) - '0';
        if (count > around->size)
            return MISSPELT(spelling, "%u neighbours are more than a cell's %u", count,
                            around->size);
        if (seen >> count & 1)
            return MISSPELT(spelling, "the count %u comes twice", count);
        seen |= 1U << count;
        spelling->rest.at++;
        const char *letters = alphabet_of(around, count).letters;
        bool negated = span_skip(&spelling->rest, "-");
        uint16_t chosen = 0;
        TRY(read_letters(spelling, count, letters, &chosen));
        out->letters[count] = negated || !chosen ? all_of(letters) & ~chosen : chosen;
    }
    return ZOE_OK;
}

void conditions_name(const struct conditions *conditions, zoe_rule *rule) {
    const struct neighbourhood *around = neighbourhood_of(rule->neighbours);
    for (unsigned count = 0; count <= around->size; count++) {
        const char *letters = alphabet_of(around, count).letters;
        unsigned chosen = conditions->letters[count], others = all_of(letters) & ~chosen;
        if (!chosen)
            continue;
        bool negated = others && __builtin_popcount(others) + 1 < __builtin_popcount(chosen);
        rule_name_append(rule, "%u%s", count, negated ? "-" : "");
        for (unsigned shown = negated ? others : chosen; others && shown; shown &= shown - 1)
            rule_name_append(rule, "%c", letters[lowest_bit(shown)]);
    }
}

/* The ring's cells in the square, after one of its turns and perhaps a reflection. */
static unsigned square_of(const struct neighbourhood *around, unsigned ring, unsigned turn,
                          bool reflected) {
    unsigned square = 0;
    for (; ring; ring &= ring - 1) {
        unsigned place = (unsigned)lowest_bit(ring);
        square |=
            1U << around->cells[((reflected ? around->size - place : place) + turn) % around->size];
    }
    return square;
}

/* For each arrangement of a count that has letters, the index of its letter. */
static void classify(const struct neighbourhood *around, uint8_t *letter_of) {
    for (unsigned count = 0; count <= around->size; count++) {
        struct alphabet alphabet = alphabet_of(around, count);
        for (uint8_t i = 0; alphabet.letters[i]; i++)
            for (unsigned turn = 0; turn < around->size; turn += around->turn)
                for (int reflected = 0; reflected < 2; reflected++)
                    letter_of[square_of(around, alphabet.rings[i], turn, reflected)] = i;
    }
}

struct lookup conditions_lookup(const struct conditions *birth, const struct conditions *survival,
                                unsigned neighbours) {
    uint8_t letter_of[1 << SQUARE_CELLS] = {0};
    classify(neighbourhood_of(neighbours), letter_of);
    struct lookup lookup = {0};
    for (unsigned square = 0; square < 1 << SQUARE_CELLS; square++) {
        const struct conditions *conditions = square >> SQUARE_CENTRE & 1 ? survival : birth;
        unsigned live = square & neighbours;
        lookup_set(&lookup, square,
                   conditions->letters[__builtin_popcount(live)] >> letter_of[live] & 1);
    }
    return lookup;
}
