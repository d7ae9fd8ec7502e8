#include "analysis/groups.h"

#include "analysis/numbers.h"
#include "analysis/step.h"
#include "base/map.h"

#include <stdlib.h>

/* Following a cell's group costs this much more than just evolving it. */
#define TRACING_WORK 2

struct tracing {
    struct lab *lab;
    uint32_t *parents; /* of the first generation's cells */
    bool heeds_crowding;
    struct shape cells, next_cells;
    struct buffer labels, next_labels; /* for each cell, one of its ancestors */
    bool saw_three_groups;
};

static uint32_t group_of(struct tracing *tracing, uint32_t cell) {
    return set_of(tracing->parents, ((uint32_t *)tracing->labels.data)[cell]);
}

/* Whether a place that stays empty would get a cell from one of the groups round it alone. */
static bool is_crowded_out(struct tracing *tracing, int64_t place, struct neighbours around) {
    for (size_t groups = 1; around.count; groups++) {
        uint32_t *indices = around.indices, group = group_of(tracing, indices[0]);
        struct neighbours members = {indices, 1};
        for (size_t i = 1; i < around.count; i++) {
            uint32_t index = indices[i];
            if (group_of(tracing, index) == group) {
                indices[i] = indices[members.count];
                indices[members.count++] = index;
            }
        }
        spot born = 0;
        if (groups == 1 && members.count == around.count)
            return false;
        if (members.count >= tracing->lab->fewest_parents &&
            cell_after(tracing->lab, spots_of(&tracing->cells), place, members, &born))
            return true;
        tracing->saw_three_groups |= groups >= 3;
        around = (struct neighbours){indices + members.count, around.count - members.count};
    }
    return false;
}

/* Joins the groups of the cells round a place, and returns the result. */
static uint32_t join_around(struct tracing *tracing, int64_t place, struct neighbours around) {
    const uint32_t *labels = tracing->labels.data;
    const zoe_rule *rule = tracing->lab->rule;
    /* Two corners of the square do not touch a hexagon. */
    bool hexagonal =
        !tracing->heeds_crowding && rule_has_lookups(rule) && rule->neighbours == HEXAGONAL;
    uint32_t label = UINT32_MAX;
    for (size_t i = 0; i < around.count; i++) {
        uint32_t index = around.indices[i];
        if (hexagonal &&
            llabs(spot_place(spots_of(&tracing->cells).at[index]) - place) == PLACES_A_ROW - 1)
            continue;
        if (labels[index] != label)
            label = label == UINT32_MAX ? labels[index]
                                        : join_sets(tracing->parents, label, labels[index]);
    }
    return label;
}

static bool has_cell_at(struct spots cells, int64_t place, struct neighbours around) {
    for (size_t i = 0; i < around.count; i++)
        if (spot_place(cells.at[around.indices[i]]) == place)
            return true;
    return false;
}

static bool trace_generation(struct tracing *tracing) {
    struct lab *lab = tracing->lab;
    const struct tally_entry *entries = NULL;
    struct spots cells = spots_of(&tracing->cells);
    size_t count = shape_tally(lab, cells, &entries), kept = 0;
    if (!lab_spend(lab, TRACING_WORK * cells.count) ||
        !lab_reserve(lab, &tracing->next_cells.store, (count + 1) * sizeof(spot)) ||
        !lab_reserve(lab, &tracing->next_labels, (count + 1) * sizeof(uint32_t)))
        return false;
    for (size_t i = 0; i < count && lab_ok(lab); i++) {
        struct tally_entry entry = entries[i];
        spot *next = (spot *)tracing->next_cells.store.data + kept;
        bool lives = false, links = false;
        if (lab->is_plain) {
            *next = spot_of(entry.place, 0);
            lives = lookup_get(&lab->rule->lookups[0], entry.square);
            links = lives || entry.square >> SQUARE_CENTRE & 1;
            if (!links && !(tracing->heeds_crowding && entry.total > lab->fewest_parents))
                continue;
        }
        struct neighbours around = neighbours_of(lab, cells, entry.place);
        if (!lab->is_plain) {
            lives = cell_after(lab, cells, entry.place, around, next);
            links = lives || has_cell_at(cells, entry.place, around);
        }
        if (!links && !(tracing->heeds_crowding && is_crowded_out(tracing, entry.place, around)))
            continue;
        ((uint32_t *)tracing->next_labels.data)[kept] = join_around(tracing, entry.place, around);
        kept += lives;
    }
    tracing->next_cells.count = kept;
    shape_swap(&tracing->cells, &tracing->next_cells);
    struct buffer spent = tracing->labels;
    tracing->labels = tracing->next_labels;
    tracing->next_labels = spent;
    return true;
}

static bool trace(struct tracing *tracing, struct spots cells, int64_t generations) {
    tracing->cells.count = 0;
    tracing->saw_three_groups = false;
    shape_add(tracing->lab, &tracing->cells, cells, 0);
    if (!lab_reserve(tracing->lab, &tracing->labels, (cells.count + 1) * sizeof(uint32_t)))
        return false;
    memcpy(tracing->labels.data, tracing->parents, cells.count * sizeof(uint32_t));
    while (generations-- && trace_generation(tracing))
        ;
    return lab_ok(tracing->lab);
}

static void join_returned(struct tracing *tracing, struct spots first, spot move) {
    struct spots last = spots_of(&tracing->cells);
    spots_match(first, last, &move);
    for (size_t i = 0, j = 0; i < last.count; i++) {
        while (j < first.count && first.at[j] < last.at[i] - move)
            j++;
        if (j < first.count && first.at[j] == last.at[i] - move)
            join_sets(tracing->parents, (uint32_t)j, ((uint32_t *)tracing->labels.data)[i]);
    }
}

size_t settle_labels(uint32_t *parents, size_t count) {
    size_t groups = 0;
    for (uint32_t i = 0; i < count; i++)
        groups += (parents[i] = set_of(parents, i)) == i;
    return groups;
}

bool start_groups(struct lab *lab, size_t count, struct buffer *labels) {
    if (count >= UINT32_MAX || !lab_reserve(lab, labels, (count + 1) * sizeof(uint32_t)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        ((uint32_t *)labels->data)[i] = i;
    return true;
}

static bool find_groups(struct tracing tracing, struct spots cells, int64_t generations,
                        const spot *move) {
    struct lab *lab = tracing.lab;
    /* Two of three groups that were harmless one by one may not be once they are joined. */
    for (size_t groups = cells.count, before = 0; groups != before;) {
        before = groups;
        if (!trace(&tracing, cells, generations))
            break;
        if (move)
            join_returned(&tracing, cells, *move);
        groups = settle_labels(tracing.parents, cells.count);
        if (!tracing.saw_three_groups)
            break;
    }
    shape_free(lab, &tracing.cells);
    shape_free(lab, &tracing.next_cells);
    buffer_free(lab->ctx, &tracing.labels);
    buffer_free(lab->ctx, &tracing.next_labels);
    return lab_ok(lab);
}

bool join_interacting(struct lab *lab, struct spots cells, int64_t generations, const spot *move,
                      struct buffer *labels) {
    return lab_ok(lab) && find_groups((struct tracing){lab, labels->data, .heeds_crowding = true},
                                      cells, generations, move);
}

bool find_islands(struct lab *lab, struct spots cells, int64_t period, struct buffer *labels) {
    return start_groups(lab, cells.count, labels) &&
           find_groups((struct tracing){lab, labels->data}, cells, period, &(spot){0});
}

bool find_neighbourhoods(struct lab *lab, struct spots cells, struct buffer *labels) {
    struct map firsts = {0}; /* each square's first cell, plus one */
    int64_t side = 4 + 2 * lab_reach(lab);
    start_groups(lab, cells.count, labels);
    for (uint32_t i = 0; i < cells.count && lab_spend(lab, 2); i++) {
        uint64_t x = (uint64_t)floor_div(spot_on(cells.at[i], AXIS_X), side);
        uint64_t y = (uint64_t)floor_div(spot_on(cells.at[i], AXIS_Y), side);
        uint64_t own = map_get(&firsts, x, y);
        if (own)
            join_sets(labels->data, i, (uint32_t)own - 1);
        else if (!map_put(lab->ctx, &firsts, x, y, i + 1))
            lab_note(lab, FAIL_MEMORY(lab->err));
        for (unsigned near = 0; near < SQUARE_CELLS && !own; near++) {
            uint64_t other = map_get(&firsts, x + near % 3 - 1, y + near / 3 - 1);
            if (other)
                join_sets(labels->data, i, (uint32_t)other - 1);
        }
    }
    map_free(lab->ctx, &firsts);
    return lab_ok(lab);
}
