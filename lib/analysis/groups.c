#include "analysis/groups.h"

#include "analysis/numbers.h"
#include "base/map.h"

/* Following a cell's group costs this much more than just evolving it. */
#define TRACING_WORK 2
#define NEIGHBOURHOOD_SIDE 8

struct tracing {
    struct lab *lab;
    uint32_t *parents; /* of the first generation's cells */
    bool heeds_crowding;
    struct shape cells, next_cells;
    struct buffer labels, next_labels; /* for each cell, one of its ancestors */
    bool saw_three_groups;
};

/* The labels of the live cells in a 3x3 square. `cursors` only move forwards, one in each row. */
static size_t labels_around(const struct tracing *tracing, spot centre, size_t cursors[3],
                            uint32_t out[9]) {
    struct spots cells = spots_of(&tracing->cells);
    const uint32_t *labels = tracing->labels.data;
    size_t count = 0;
    for (int row = 0; row < 3; row++) {
        spot first = centre + spot_at(-1, row - 1);
        size_t at = cursors[row];
        while (at < cells.count && cells.at[at] < first)
            at++;
        for (cursors[row] = at; at < cells.count && cells.at[at] <= first + 2; at++)
            out[count++] = labels[at];
    }
    return count;
}

/* Whether a cell that stays dead would be born of one of the groups round it alone. */
static bool is_crowded_out(struct tracing *tracing, uint32_t *around, size_t count) {
    size_t groups = 0;
    for (size_t i = 0; i < count; i++)
        around[i] = set_of(tracing->parents, around[i]);
    for (size_t i = 0; i < count; i++) {
        size_t members = 0, earlier = 0;
        for (size_t j = 0; j < count; j++) {
            members += around[j] == around[i];
            earlier += around[j] == around[i] && j < i;
        }
        if (tracing->lab->transitions.birth >> members & 1)
            return true;
        groups += !earlier;
    }
    tracing->saw_three_groups |= groups >= 3;
    return false;
}

static bool trace_generation(struct tracing *tracing) {
    struct lab *lab = tracing->lab;
    const struct tally_entry *entries = NULL;
    size_t count = shape_tally(lab, spots_of(&tracing->cells), &entries), cursors[3] = {0};
    if (!lab_spend(lab, TRACING_WORK * tracing->cells.count) ||
        !lab_reserve(lab, &tracing->next_cells.store, (count + 1) * sizeof(spot)) ||
        !lab_reserve(lab, &tracing->next_labels, (count + 1) * sizeof(uint32_t)))
        return false;
    unsigned birth = tracing->heeds_crowding ? lab->transitions.birth : 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct tally_entry entry = entries[i];
        bool lives = lives_on(lab, entry), links = lives || entry.alive;
        if (!links && !(birth & low_bits(entry.total)))
            continue;
        uint32_t around[9] = {0};
        size_t neighbours = labels_around(tracing, entry.cell, cursors, around);
        if (!links && !is_crowded_out(tracing, around, neighbours))
            continue;
        uint32_t label = around[0];
        for (size_t j = 1; j < neighbours; j++)
            if (around[j] != label)
                label = join_sets(tracing->parents, label, around[j]);
        ((spot *)tracing->next_cells.store.data)[kept] = entry.cell;
        ((uint32_t *)tracing->next_labels.data)[kept] = label;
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

/* Points each cell straight at its group, and counts the groups. */
static size_t settle_labels(uint32_t *parents, size_t count) {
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
                        bool is_period) {
    struct lab *lab = tracing.lab;
    /* Two of three groups that were harmless one by one may not be once they are joined. */
    for (size_t groups = cells.count, before = 0; groups != before;) {
        before = groups;
        if (!trace(&tracing, cells, generations))
            break;
        /* After a whole period, the cells are the first ones again, in the same order. */
        for (uint32_t i = 0; i < cells.count && is_period; i++)
            join_sets(tracing.parents, i, ((uint32_t *)tracing.labels.data)[i]);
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

bool join_interacting(struct lab *lab, struct spots cells, int64_t generations, bool is_period,
                      struct buffer *labels) {
    return lab_ok(lab) && find_groups((struct tracing){lab, labels->data, .heeds_crowding = true},
                                      cells, generations, is_period);
}

bool find_islands(struct lab *lab, struct spots cells, int64_t period, struct buffer *labels) {
    return start_groups(lab, cells.count, labels) &&
           find_groups((struct tracing){lab, labels->data}, cells, period, true);
}

bool find_neighbourhoods(struct lab *lab, struct spots cells, struct buffer *labels) {
    struct map firsts = {0}; /* each square's first cell, plus one */
    start_groups(lab, cells.count, labels);
    for (uint32_t i = 0; i < cells.count && lab_spend(lab, 2); i++) {
        uint64_t x = (uint64_t)floor_div(spot_on(cells.at[i], AXIS_X), NEIGHBOURHOOD_SIDE);
        uint64_t y = (uint64_t)floor_div(spot_on(cells.at[i], AXIS_Y), NEIGHBOURHOOD_SIDE);
        uint64_t own = map_get(&firsts, x, y);
        if (own)
            join_sets(labels->data, i, (uint32_t)own - 1);
        else if (!map_put(lab->ctx, &firsts, x, y, i + 1))
            lab_note(lab, FAIL_MEMORY(lab->err));
        for (unsigned side = 0; side < 9 && !own; side++) {
            uint64_t other = map_get(&firsts, x + side % 3 - 1, y + side / 3 - 1);
            if (other)
                join_sets(labels->data, i, (uint32_t)other - 1);
        }
    }
    map_free(lab->ctx, &firsts);
    if (lab_ok(lab))
        settle_labels(labels->data, cells.count);
    return lab_ok(lab);
}
