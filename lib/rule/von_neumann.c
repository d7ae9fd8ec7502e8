#include "rule/von_neumann.h"

#include "base/common.h"
#include "rule/colours.h"
#include "rule/graph.h"
#include "rule/spelling.h"

enum variant { JVN29, NOBILI32, HUTTON32 };

/* Directions, and so a cell's sides, go east, north, west, south. Add one to an arrow's state. */
enum {
    SIDES = 4,
    GROUND = 0,
    LAST_SENSITIZED = 8,
    ORDINARY = 9,
    SPECIAL = 17,
    EXCITED = 4, /* added to an arrow's state */
    CONFLUENT = 25,
    HOLDING = 26,
    EMITTING = 27,
    HOLDING_AND_EMITTING = 28,
    CROSSING_EAST_WEST = 29,
    CROSSING_NORTH_SOUTH = 30,
    CROSSING_BOTH = 31,
};
enum { EAST_WEST = 0x5, NORTH_SOUTH = 0xa };

/* What a cell notices of its neighbours. Each of the first fields is a set of sides. */
struct sight {
    uint8_t ordinary, special, excited; /* arrows that point at it */
    uint8_t outlets;                    /* all other arrows */
    uint8_t feeding;                    /* confluent cells that emit towards it */
    uint8_t front;                      /* the state that it points at, where that matters */
};

static bool is_arrow(unsigned state) { return state >= ORDINARY && state < CONFLUENT; }
static unsigned direction_of(unsigned arrow) { return (arrow - ORDINARY) % SIDES; }
static bool is_excited(unsigned arrow) { return (arrow - ORDINARY) & EXCITED; }
static bool is_quiet_special(unsigned state) { return state - SPECIAL < SIDES; }

static struct sight seeing(struct sight sight, enum variant variant, unsigned cell, unsigned side,
                           unsigned state) {
    uint8_t bit = (uint8_t)(1 << side);
    if (is_arrow(state) && direction_of(state) == (side ^ 2)) {
        *(state < SPECIAL ? &sight.ordinary : &sight.special) |= bit;
        sight.excited |= is_excited(state) ? bit : 0;
    } else if (is_arrow(state)) {
        sight.outlets |= cell >= CONFLUENT ? bit : 0;
    } else if (is_arrow(cell) && state >= EMITTING &&
               state != (side % 2 ? CROSSING_EAST_WEST : CROSSING_NORTH_SOUTH)) {
        sight.feeding |= bit;
    }
    if (variant == HUTTON32 && is_arrow(cell) && direction_of(cell) == side)
        sight.front = state <= LAST_SENSITIZED  ? (uint8_t)state
                      : is_quiet_special(state) ? SPECIAL
                                                : CONFLUENT;
    return sight;
}

static unsigned ordinary_input(struct sight sight) { return sight.ordinary & sight.excited; }
static unsigned special_input(struct sight sight) { return sight.special & sight.excited; }

static unsigned constructed(unsigned cell, struct sight sight) {
    static const uint8_t next[][2] = {{0, 1},   {2, 3},   {4, 5},   {6, 7}, {8, 11},
                                      {12, 17}, {18, 19}, {20, 25}, {9, 10}};
    return next[cell][sight.excited != 0];
}

/* Hutton's arrows are built at an angle to the arrow that writes them. */
static unsigned constructed_by_writer(unsigned cell, struct sight sight) {
    static const uint8_t unwritten[] = {0, 2, 4, 6, 8, 7, 17, 15, 8};
    static const uint8_t arrows[][2] = {
        [0] = {ORDINARY, 0},           [4] = {0, ORDINARY + 2},
        [5] = {ORDINARY + 3, SPECIAL}, [6] = {SPECIAL + 1, SPECIAL + 2},
        [7] = {SPECIAL + 3, 0},        [8] = {ORDINARY, ORDINARY + 1}};
    unsigned writer = 0; /* its direction */
    while (writer < SIDES && !(sight.excited >> (writer ^ 2) & 1))
        writer++;
    if (writer == SIDES)
        return unwritten[cell];
    bool bit = ordinary_input(sight);
    unsigned arrow = arrows[cell][bit];
    if (cell == 5 && bit && sight.special >> (writer ^ 2) & 1)
        return CONFLUENT + writer;
    if (arrow)
        return arrow - direction_of(arrow) + (direction_of(arrow) + writer) % SIDES;
    sight.excited = bit;
    return constructed(cell, sight);
}

static unsigned next_confluent(enum variant variant, unsigned cell, struct sight sight) {
    if (special_input(sight))
        return GROUND;
    unsigned input = ordinary_input(sight);
    bool all = input && input == sight.ordinary, crosses = false;
    if (variant == NOBILI32) {
        unsigned opposite = (sight.ordinary << 2 | sight.ordinary >> 2) & 0xf;
        crosses = __builtin_popcount(sight.ordinary) == 2 && opposite == sight.outlets;
    } else if (variant == HUTTON32) {
        crosses = cell >= CROSSING_EAST_WEST ||
                  (cell == CONFLUENT && __builtin_popcount(sight.ordinary | sight.special) == 2 &&
                   __builtin_popcount(sight.outlets) == 2);
    }
    if (crosses)
        return !input                   ? CONFLUENT
               : !(input & NORTH_SOUTH) ? CROSSING_EAST_WEST
               : !(input & EAST_WEST)   ? CROSSING_NORTH_SOUTH
                                        : CROSSING_BOTH;
    cell = cell >= CROSSING_EAST_WEST ? CONFLUENT : cell;
    if (variant == NOBILI32 && !all && !sight.outlets)
        return cell;
    return (cell == HOLDING || cell == HOLDING_AND_EMITTING ? EMITTING : CONFLUENT) + all;
}

static bool is_fed(unsigned arrow, struct sight sight) {
    unsigned input = arrow < SPECIAL ? ordinary_input(sight) : special_input(sight);
    return (input | sight.feeding) & ~(1U << direction_of(arrow));
}

static unsigned next_arrow(unsigned cell, struct sight sight) {
    if (cell < SPECIAL ? special_input(sight) : ordinary_input(sight))
        return GROUND;
    return (cell < SPECIAL ? ORDINARY : SPECIAL) + direction_of(cell) +
           (is_fed(cell, sight) ? EXCITED : 0);
}

/* In Hutton's rule, the arrow at the tip of a wire heeds what it is building. */
static unsigned next_tip(unsigned cell, struct sight sight) {
    unsigned front = sight.front, direction = direction_of(cell);
    unsigned quiet = ORDINARY + direction, writing = SPECIAL + EXCITED + direction;
    if (cell < SPECIAL && !special_input(sight)) {
        bool fed = is_fed(cell, sight);
        if (front == (is_excited(cell) ? 4 : 5) || front == LAST_SENSITIZED || front == SPECIAL)
            return fed ? GROUND : quiet;
        if (is_excited(cell) && front <= 3)
            return fed ? cell : writing;
        if (is_excited(cell) && front == 7)
            return fed;
    } else if (cell == writing && front == GROUND) {
        return special_input(sight) ? cell : cell - EXCITED;
    } else if (cell == writing && front <= 4 && sight.ordinary) {
        return ordinary_input(sight) ? quiet + EXCITED : cell;
    } else if (cell == writing && front <= LAST_SENSITIZED && sight.ordinary) {
        return ordinary_input(sight) ? GROUND : quiet;
    }
    return next_arrow(cell, sight);
}

static unsigned next_state(enum variant variant, unsigned cell, struct sight sight) {
    if (cell >= CONFLUENT)
        return next_confluent(variant, cell, sight);
    if (is_arrow(cell))
        return variant == HUTTON32 ? next_tip(cell, sight) : next_arrow(cell, sight);
    return variant == HUTTON32 ? constructed_by_writer(cell, sight) : constructed(cell, sight);
}

struct construction {
    enum variant variant;
    unsigned cell;
    /* For each side, the first state that looks the same from the cell as each other. */
    uint8_t first_like[SIDES][CROSSING_BOTH + 1];
    struct graph_builder graph;
};

static void classify(struct construction *work, unsigned side) {
    struct sight sights[CROSSING_BOTH + 1];
    for (unsigned state = 0; state < work->graph.states; state++) {
        sights[state] = seeing((struct sight){0}, work->variant, work->cell, side, state);
        uint8_t first = 0;
        while (memcmp(&sights[first], &sights[state], sizeof *sights) != 0)
            first++;
        work->first_like[side][state] = first;
    }
}

static uint32_t node_of(struct construction *work, unsigned side, struct sight sight) {
    if (side == SIDES)
        return next_state(work->variant, work->cell, sight);
    uint32_t edges[CROSSING_BOTH + 1] = {0};
    for (unsigned state = 0; state < work->graph.states; state++) {
        unsigned first = work->first_like[side][state];
        edges[state] =
            first < state
                ? edges[first]
                : node_of(work, side + 1, seeing(sight, work->variant, work->cell, side, state));
    }
    return graph_node(&work->graph, edges);
}

/* Ordinary arrows are blue, or green when excited; special ones red, or magenta. */
static void paint(zoe_rule *rule) {
    static const struct {
        unsigned first, count;
        uint32_t from, to;
    } fades[] = {
        {1, LAST_SENSITIZED, 0xff0000, 0xfbff00},        {ORDINARY, SIDES, 0x5959ff, 0x8b8bff},
        {ORDINARY + EXCITED, SIDES, 0x1bb01b, 0x6aff6a}, {SPECIAL, SIDES, 0xeb2424, 0xff5959},
        {SPECIAL + EXCITED, SIDES, 0xb938ff, 0xcb6aff},  {CONFLUENT, 4, 0x00ff80, 0x21d7d7},
        {CROSSING_EAST_WEST, 3, 0x1bb0b0, 0x158989}};
    for (size_t i = 0; i < COUNT_OF(fades); i++)
        for (unsigned step = 0; step < fades[i].count; step++)
            rule->colours[fades[i].first + step] =
                colour_between(fades[i].from, fades[i].to, step, fades[i].count - 1);
    rule->colours[HOLDING] = 0xff8040;
    rule->colours[EMITTING] = 0xffff80;
}

zoe_status von_neumann_load(const char *name, zoe_rule *rule, zoe_error *err) {
    static const char *const names[] = {
        [JVN29] = "JvN29", [NOBILI32] = "Nobili32", [HUTTON32] = "Hutton32"};
    enum variant variant = JVN29;
    while (strcmp(name, names[variant]) != 0)
        if (++variant == COUNT_OF(names))
            return ZOE_E_NOT_FOUND;

    struct construction work = {
        variant, .graph = graph_begin(variant == JVN29 ? 29 : 32, (struct rule_limits){0})};
    uint32_t edges[CROSSING_BOTH + 1] = {0};
    for (; work.cell < work.graph.states; work.cell++) {
        for (unsigned side = 0; side < SIDES; side++)
            classify(&work, side);
        edges[work.cell] = node_of(&work, 0, (struct sight){0});
    }
    static const uint8_t cells[] = {CENTRE, EAST, NORTH, WEST, SOUTH};
    if (graph_finish(&work.graph, graph_node(&work.graph, edges), cells, 1 + SIDES, rule) != ZOE_OK)
        return FAIL_MEMORY(err);
    rule_name_append(rule, "%s", names[variant]);
    paint(rule);
    return ZOE_OK;
}
