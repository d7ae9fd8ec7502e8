#include "rule/shapes.h"

#include <ctype.h>
#include <stdlib.h>

#define SHAPE_LETTERS "MNC2BD+X*#HA3LG@W"

/* For a cell whose triangle has its long side above it. */
static bool in_triangular(int x, int y, int range) {
    return abs(y) <= range && abs(x) <= 2 * range + (y < 0 ? 1 + y : -y);
}

static bool in_shape(int letter, int x, int y, int range) {
    bool upright = !x || !y, diagonal = abs(x) == abs(y);
    switch (letter) {
    case 'N':
        return abs(x) + abs(y) <= range;
    case 'C':
        return x * x + y * y <= range * range + range;
    case '2':
        return x * x + y * y <= range * range;
    case 'B':
        return (x + y) % 2;
    case 'D':
        return (x + y) % 2 == 0;
    case '+':
        return upright;
    case 'X':
        return diagonal;
    case '*':
        return upright || diagonal;
    case '#':
        return abs(x) == 1 || abs(y) == 1;
    case 'H':
        return abs(x - y) <= range;
    case 'A':
        return upright || x == y;
    case '3':
        return (upright && x + y < 0) || (x == y && x > 0);
    case 'L':
        return in_triangular(x, y, range);
    default:
        return true;
    }
}

static enum lattice lattice_of(int letter) {
    switch (letter) {
    case 'H':
    case 'A':
        return LATTICE_HEXAGONAL;
    case '3':
        return LATTICE_TRIPOD;
    case 'L':
        return LATTICE_TRIANGULAR;
    default:
        return LATTICE_SQUARE;
    }
}

static int side_of(const struct ranged *ranged) { return 2 * ranged->range + 1; }

static void fill_shape(int letter, int range, struct ranged *ranged) {
    int32_t *weight = ranged->weights[0];
    for (int y = -ranged->range; y <= ranged->range; y++)
        for (int x = -ranged->range; x <= ranged->range; x++)
            *weight++ = letter == 'G' ? (range + 1 - abs(x)) * (range + 1 - abs(y))
                                      : (x || y) && in_shape(letter, x, y, range);
}

static struct span take_hex(struct spelling *spelling) {
    struct span digits = spelling->rest;
    while (isxdigit(span_peek(spelling->rest)))
        spelling->rest.at++;
    digits.end = spelling->rest.at;
    return digits;
}

static zoe_status read_mask(struct spelling *spelling, struct ranged *ranged) {
    struct span digits = take_hex(spelling);
    int cells = side_of(ranged) * side_of(ranged) - 1;
    if ((int)span_length(digits) != cells / 4)
        return MISSPELT_AT(spelling, digits.at, "this range takes %d hexadecimal digits, not %zu",
                           cells / 4, span_length(digits));
    for (int i = 0; i < cells; i++)
        ranged->weights[0][i + (i >= cells / 2)] = hex_value(digits.at[i / 4]) >> (3 - i % 4) & 1;
    return ZOE_OK;
}

static zoe_status read_weights(struct spelling *spelling, zoe_rule *rule) {
    struct ranged *ranged = &rule->ranged;
    struct span digits = take_hex(spelling);
    int cells = side_of(ranged) * side_of(ranged), length = (int)span_length(digits);
    if (length != cells && length != 2 * cells)
        return MISSPELT_AT(spelling, digits.at,
                           "this range takes %d or %d hexadecimal digits, not %d", cells, 2 * cells,
                           length);
    for (int i = 0, sign = length == cells ? 0x8 : 0x80; i < cells; i++) {
        int value = hex_value(*digits.at++);
        if (length > cells)
            value = value << 4 | hex_value(*digits.at++);
        ranged->weights[0][i] = value & sign ? sign - value : value;
    }
    if (!span_skip(&spelling->rest, ","))
        return ZOE_OK;
    digits = take_hex(spelling);
    if (span_length(digits) != rule->states)
        return MISSPELT_AT(spelling, digits.at, "each of the %u states takes one hexadecimal digit",
                           rule->states);
    for (unsigned state = 0; state < rule->states; state++)
        ranged->worth[state] = (uint8_t)hex_value(digits.at[state]);
    return ZOE_OK;
}

/* Every other triangle is upside down. */
static bool mirror_for_odd_cells(struct ranged *ranged) {
    size_t side = (size_t)side_of(ranged);
    int32_t *mirrored = malloc(side * side * sizeof *mirrored);
    if (!mirrored)
        return false;
    for (size_t row = 0; row < side; row++)
        memcpy(mirrored + row * side, ranged->weights[0] + (side - 1 - row) * side,
               side * sizeof *mirrored);
    ranged->weights[1] = mirrored;
    return true;
}

zoe_status read_shape(struct spelling *spelling, int range, zoe_rule *rule) {
    int letter = toupper(span_peek(spelling->rest));
    if (!letter || !strchr(SHAPE_LETTERS, letter))
        return MISSPELT(spelling, "a neighbourhood is N and then one of %s", SHAPE_LETTERS);
    enum lattice lattice = lattice_of(letter);
    int most = letter == 'L' ? MAX_RANGE / 2 : letter == 'G' ? MAX_RANGE / 10 : MAX_RANGE;
    if (range > most)
        return MISSPELT(spelling, "this neighbourhood's range has the limit %d", most);
    spelling->rest.at++;

    struct ranged *ranged = &rule->ranged;
    ranged->range = letter == 'L' ? 2 * range : range;
    ranged->worth[1] = 1;
    size_t side = (size_t)side_of(ranged);
    ranged->weights[0] = ranged->weights[1] = calloc(side * side, sizeof(int32_t));
    if (!ranged->weights[0])
        return FAIL_MEMORY(spelling->err);
    if (letter == '@' || letter == 'W') {
        TRY(letter == '@' ? read_mask(spelling, ranged) : read_weights(spelling, rule));
        if (spelling_skip(spelling, "H"))
            lattice = LATTICE_HEXAGONAL;
        else if (spelling_skip(spelling, "L"))
            lattice = LATTICE_TRIANGULAR;
    } else {
        fill_shape(letter, range, ranged);
    }
    ranged->lattice = lattice;
    if (lattice == LATTICE_TRIANGULAR && !mirror_for_odd_cells(ranged))
        return FAIL_MEMORY(spelling->err);
    return spelling_end(spelling);
}
