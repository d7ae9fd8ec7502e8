#include "analysis/step.h"

/* Setting out on a tally costs about as much as this many cells. */
#define OVERHEAD 4
#define NEIGHBOURS_PER_WORK 12
#define PAST_ALL (INT64_MAX - 2 * PLACES_A_ROW)

/* Merges each entry with those `distance` before and after it, whose cells are `bits` apart in a
 * square. `in` ends with PAST_ALL. */
static ALWAYS_INLINE size_t spread(const struct tally_entry *in, int64_t distance, int bits,
                                   struct tally_entry *out) {
    const struct tally_entry *ahead = in, *own = in, *behind = in;
    size_t count = 0;
    while (behind->place != PAST_ALL) {
        int64_t early = ahead->place - distance, late = behind->place + distance;
        int64_t place = MIN(MIN(early, late), own->place);
        uint32_t from_ahead = early == place, from_own = own->place == place,
                 from_behind = late == place;
        out[count++] = (struct tally_entry){
            place,
            from_ahead * ahead->square << 2 * bits | from_own * own->square << bits |
                from_behind * behind->square,
            from_ahead * ahead->total + from_own * own->total + from_behind * behind->total};
        ahead += from_ahead;
        own += from_own;
        behind += from_behind;
    }
    out[count].place = PAST_ALL;
    return count;
}

size_t shape_tally(struct lab *lab, struct spots cells, const struct tally_entry **out) {
    struct buffer *first = &lab->tallies[0], *second = &lab->tallies[1];
    size_t side = 2 * (size_t)lab->range + 1, count = cells.count;
    if (!lab_spend(lab, OVERHEAD) || !lab_reserve(lab, first, (count + 1) * sizeof **out) ||
        !lab_reserve(lab, &lab->cursors, side * sizeof(size_t)) ||
        !lab_reserve(lab, &lab->around, side * side * sizeof(uint32_t)))
        return 0;
    memset(lab->cursors.data, 0, side * sizeof(size_t));
    struct tally_entry *entries = first->data;
    for (size_t i = 0; i < count; i++)
        entries[i] = (struct tally_entry){spot_place(cells.at[i]), 1, 1};
    entries[count].place = PAST_ALL;
    for (int ring = 0; ring < lab->range; ring++) {
        if (!lab_spend(lab, ring ? count / 4 : count) ||
            !lab_reserve(lab, second, (3 * count + 1) * sizeof **out))
            return 0;
        count = spread(first->data, 1, 1, second->data);
        if (!lab_reserve(lab, first, (3 * count + 1) * sizeof **out))
            return 0;
        count = spread(second->data, PLACES_A_ROW, 3, first->data);
    }
    *out = first->data;
    return count;
}

struct neighbours neighbours_of(struct lab *lab, struct spots cells, int64_t place) {
    struct neighbours around = {lab->around.data};
    size_t *cursors = lab->cursors.data;
    int64_t range = lab->range;
    for (int64_t row = 0; row <= 2 * range; row++) {
        int64_t first = place + (row - range) * PLACES_A_ROW - range;
        size_t at = cursors[row];
        while (at < cells.count && spot_place(cells.at[at]) < first)
            at++;
        for (cursors[row] = at; at < cells.count && spot_place(cells.at[at]) <= first + 2 * range;
             at++)
            around.indices[around.count++] = (uint32_t)at;
    }
    if (!lab->is_plain)
        lab_spend(lab, 1 + (around.count + 2 * (size_t)range) / NEIGHBOURS_PER_WORK);
    return around;
}

/* Where the cell lies in the square round a place, in reading order. */
static int64_t position_in_square(spot cell, int64_t place, int64_t range) {
    int64_t offset = spot_place(cell) - place + range * PLACES_A_ROW + range;
    return offset / PLACES_A_ROW * (2 * range + 1) + offset % PLACES_A_ROW;
}

/* Only a cell in state 0 or 1 has a say in `lives`. */
static unsigned live_or_decay(const zoe_rule *rule, unsigned state, bool lives) {
    return state < 2 && lives ? 1 : state ? (state + 1) % rule->states : 0;
}

static unsigned ranged_after(const struct lab *lab, struct spots cells, int64_t place,
                             struct neighbours around, unsigned parities) {
    const struct ranged *ranged = &lab->rule->ranged;
    const int32_t *weights = ranged->weights[(parities & ODD_PLACE) != 0];
    int64_t sum = lab->empty_sum;
    unsigned own = 0;
    for (size_t i = 0; i < around.count; i++) {
        spot cell = cells.at[around.indices[i]];
        sum += (int64_t)weights[position_in_square(cell, place, ranged->range)] *
               (ranged->worth[spot_state(cell)] - ranged->worth[0]);
        own = spot_place(cell) == place ? spot_state(cell) : own;
    }
    unsigned outcome = sum >= 0 && sum <= ranged->most
                           ? ranged->outcomes[(parities & ODD_GENERATION) != 0][sum]
                           : 0;
    return live_or_decay(lab->rule, own, outcome & (own ? RANGED_SURVIVAL : RANGED_BIRTH));
}

static unsigned graph_after(const struct graph *graph, const uint8_t states[SQUARE_CELLS]) {
    uint32_t node = graph->root;
    for (unsigned input = 0; input < graph->inputs; input++)
        node = graph->edges[node + states[graph->cells[input]]];
    return node;
}

/* The cells of the square whose states are in a set. */
static unsigned cells_among(const uint8_t states[SQUARE_CELLS], uint32_t set) {
    unsigned square = 0;
    for (unsigned i = 0; i < SQUARE_CELLS; i++)
        square |= (unsigned)(states[i] < 32 && set >> states[i] & 1) << i;
    return square;
}

#define STATES(a, b) (UINT32_C(1) << (a) | UINT32_C(1) << (b))

static unsigned investigator_after(const zoe_rule *rule, const uint8_t states[SQUARE_CELLS]) {
    const uint32_t alive =
        STATES(1, 2) | STATES(4, 6) | STATES(8, 10) | STATES(12, 15) | UINT32_C(1) << 16;
    const uint32_t killing = STATES(2, 3) | STATES(6, 7) | STATES(14, 16);
    const uint32_t seeding = STATES(8, 9) | STATES(12, 13) | UINT32_C(1) << 14;
    const uint32_t blinking = STATES(6, 7) | STATES(10, 11) | STATES(12, 13);
    unsigned own = states[SQUARE_CENTRE], near = rule->neighbours;
    if (own > 1)
        return blinking >> own & 1 ? own ^ 1 : STATES(19, 20) >> own & 1 ? 19 + 20 - own : own;
    if (own)
        return !(cells_among(states, killing) & near) &&
               lookup_get(&rule->lookups[0], cells_among(states, alive | STATES(18, 20)));
    if (cells_among(states, seeding) & near)
        return 1;
    bool barren = cells_among(states, STATES(15, 16)) & near &&
                  !(cells_among(states, UINT32_C(1) << 1) & near);
    return !barren && lookup_get(&rule->lookups[0], cells_among(states, alive | STATES(17, 19)));
}

static unsigned square_after(const zoe_rule *rule, struct spots cells, int64_t place,
                             struct neighbours around, unsigned parities) {
    uint8_t states[SQUARE_CELLS] = {0};
    unsigned live = 0;
    for (size_t i = 0; i < around.count; i++) {
        spot cell = cells.at[around.indices[i]];
        int64_t position = position_in_square(cell, place, 1);
        states[position] = (uint8_t)spot_state(cell);
        live |= (unsigned)(states[position] == 1) << position;
    }
    if (rule->family == FAMILY_GRAPH)
        return graph_after(&rule->graph, states);
    if (rule->family == FAMILY_INVESTIGATOR)
        return investigator_after(rule, states);
    return live_or_decay(rule, states[SQUARE_CENTRE],
                         lookup_get(&rule->lookups[(parities & ODD_GENERATION) != 0], live));
}

bool cell_after(const struct lab *lab, struct spots cells, int64_t place, struct neighbours around,
                spot *out) {
    spot any = cells.at[around.indices[0]];
    unsigned parities = spot_mark(any) & (ODD_GENERATION | ODD_PLACE);
    if (lab->is_triangular && position_in_square(any, place, lab->range) % 2)
        parities ^= ODD_PLACE;
    unsigned state = lab->rule->family == FAMILY_RANGED
                         ? ranged_after(lab, cells, place, around, parities)
                         : square_after(lab->rule, cells, place, around, parities);
    if (state)
        *out = spot_of(place, (state - 1) | (parities ^ (lab->rule->alternates * ODD_GENERATION)));
    return state;
}

void shape_step(struct lab *lab, struct spots cells, struct shape *out) {
    const struct tally_entry *entries = NULL;
    size_t count = shape_tally(lab, cells, &entries), kept = 0;
    out->count = 0;
    if (!lab_reserve(lab, &out->store, (count + 1) * sizeof(spot)))
        return;
    spot *next = out->store.data;
    const struct lookup *lookup = &lab->rule->lookups[0];
    for (size_t i = 0; i < count && lab->is_plain; i++) {
        next[kept] = spot_of(entries[i].place, 0);
        kept += lookup_get(lookup, entries[i].square);
    }
    for (size_t i = 0; i < count && !lab->is_plain && lab_ok(lab); i++)
        kept += cell_after(lab, cells, entries[i].place,
                           neighbours_of(lab, cells, entries[i].place), &next[kept]);
    out->count = kept;
}

double cell_work(const struct lab *lab) {
    double side = 2 * lab->range + 1;
    return lab->is_plain ? 1 : 4 + side * side * side / 32;
}
