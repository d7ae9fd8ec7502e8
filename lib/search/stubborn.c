/* A soup that settles gets the census of its fate. One that does not is taken apart at some
 * generation: the periodic objects are counted, and whatever is restless is named by how it grows
 * when it is left alone. Every limit counts work, so the result is the same on every machine. */
#include "search/stubborn.h"

#include "analysis/census.h"
#include "analysis/numbers.h"
#include "search/growth_names.h"

#include <inttypes.h>
#include <stdio.h>

/* A soup is taken apart at this generation, or sooner if it passes that population. */
#define LAST_GENERATION 32768
#define MOST_CELLS 20000
#define SHORTEST_STAGE 64
#define HORIZON 60
#define SEPARATION_WORK 200000000
/* Objects in or beside a square of this side that has restless cells may be needed by those. */
#define DISTRICT_SIDE 48
/* Any more restless parts than this are not looked at. */
#define MOST_PARTS 16

struct case_notes {
    struct lab *lab;
    const zoe_pattern *start;
    zoe_soup_id soup;
    struct ledger *ledger;
    int64_t lifespan;

    struct model model;
    struct map districts; /* 1 + the index of one of its restless cells, for those that have any */
    struct buffer parts;  /* for each restless cell, the first of its part */
    struct buffer owners; /* for each object, 1 + the part that it is with; or 0 */
    struct ledger findings;  /* which count only if the soup does not settle after all */
    enum growth_kind surest; /* of any part */
};

static void count(struct case_notes *notes, struct ledger *ledger, const char *apgcode,
                  uint64_t number) {
    zoe_haul_row *row = ledger_row(notes->lab->ctx, ledger, apgcode);
    if (row)
        row_count(row, number, notes->soup);
    else
        lab_note(notes->lab, FAIL_MEMORY(notes->lab->err));
}

static zoe_fate *find_fate(struct lab *lab, const zoe_pattern *pattern, int64_t max_generations) {
    zoe_fate *fate = NULL;
    if (lab->status == ZOE_OK)
        lab_note(lab, zoe_fate_find(pattern, max_generations, lab->job, &fate, lab->err));
    return fate;
}

static int64_t small_or_zero(const zoe_int *number) {
    int64_t value = 0;
    return number && zoe_int_get(number, &value) ? value : 0;
}

int64_t lifespan_of(struct lab *lab, const zoe_pattern *start) {
    zoe_fate *fate = find_fate(lab, start, 0);
    int64_t lifespan = fate ? small_or_zero(fate->lifespan) : 0;
    zoe_fate_free(fate);
    return lifespan;
}

static void count_whole_soup(struct case_notes *notes, const char *kind, int64_t size, char unit) {
    char name[48];
    snprintf(name, sizeof name, "%s_%" PRId64 "%c", kind, size / (unit == 'k' ? 1000 : 100), unit);
    count(notes, notes->ledger, name, 1);
}

/* Counts the soup if its fate has a census. `grows` is set if it is proved to have none. */
static bool count_fate(struct case_notes *notes, int64_t max_generations, bool *grows) {
    zoe_fate *fate = find_fate(notes->lab, notes->start, max_generations);
    bool settles = fate && fate->census;
    *grows = fate && fate->kind == ZOE_FATE_GROWS;
    if (settles) {
        int64_t population = small_or_zero(fate->population);
        bool is_life = rule_is_plain_life(notes->start->rule);
        notes->lifespan = small_or_zero(fate->lifespan);
        for (size_t i = 0; i < fate->census_count; i++)
            count(notes, notes->ledger, fate->census[i].apgcode, fate->census[i].count);
        if (notes->lifespan >= METHUSELAH_LIFESPAN)
            count_whole_soup(notes, "methuselah", notes->lifespan, 'k');
        if (is_life && !population && notes->lifespan >= MESSLESS_LIFESPAN)
            count_whole_soup(notes, "messless", notes->lifespan, 'h');
        if (is_life && population >= MEGASIZED_POPULATION)
            count_whole_soup(notes, "megasized", population, 'h');
    }
    zoe_fate_free(fate);
    return settles;
}

/* Returns the pattern where it stopped, and sets `generation`. */
static zoe_pattern *run_while_small(struct lab *lab, const zoe_pattern *start,
                                    int64_t *generation) {
    zoe_world *world = lab_world(lab, start, ZOE_ENGINE_AUTO);
    zoe_extent extent;
    *generation = 0;
    do {
        int64_t stage = MIN(MAX(*generation / 4, SHORTEST_STAGE), LAST_GENERATION - *generation);
        lab_advance(lab, world, stage);
        *generation += stage;
    } while (*generation < LAST_GENERATION && lab_measure(lab, world, &extent) &&
             mpz_cmp_ui(extent.population->value, MOST_CELLS) <= 0);
    zoe_pattern *now = lab_snapshot(lab, world);
    zoe_world_free(world);
    return now;
}

bool soon_explodes(struct lab *lab, const zoe_pattern *start) {
    int64_t generation = 0;
    zoe_pattern *now = run_while_small(lab, start, &generation);
    zoe_pattern_free(now);
    return now && generation < LAST_GENERATION;
}

/* Joins the parts that are in or beside the cell's district, and returns 1 + that; or 0. */
static uint32_t join_parts_near(struct case_notes *notes, spot cell) {
    uint64_t x = (uint64_t)floor_div(spot_on(cell, AXIS_X), DISTRICT_SIDE);
    uint64_t y = (uint64_t)floor_div(spot_on(cell, AXIS_Y), DISTRICT_SIDE);
    uint32_t part = 0;
    for (unsigned side = 0; side < 9; side++) {
        uint32_t other = (uint32_t)map_get(&notes->districts, x + side % 3 - 1, y + side / 3 - 1);
        if (other)
            part = 1 + join_sets(notes->parts.data, (part ? part : other) - 1, other - 1);
    }
    return part;
}

static bool find_parts(struct case_notes *notes) {
    struct lab *lab = notes->lab;
    const struct model *model = &notes->model;
    struct spots rest = spots_of(&model->rest);
    if (!lab_reserve(lab, &notes->parts, (rest.count + 1) * sizeof(uint32_t)) ||
        !lab_reserve(lab, &notes->owners, (model->count + 1) * sizeof(uint32_t)))
        return false;
    uint32_t *parts = notes->parts.data, *owners = notes->owners.data;
    for (uint32_t i = 0; i < rest.count; i++) {
        uint64_t x = (uint64_t)floor_div(spot_on(rest.at[i], AXIS_X), DISTRICT_SIDE);
        uint64_t y = (uint64_t)floor_div(spot_on(rest.at[i], AXIS_Y), DISTRICT_SIDE);
        uint32_t first = (uint32_t)map_get(&notes->districts, x, y);
        parts[i] = first ? first - 1 : i;
        if (!first && !map_put(lab->ctx, &notes->districts, x, y, i + 1))
            return lab_note(lab, FAIL_MEMORY(lab->err));
        if (!first)
            join_parts_near(notes, rest.at[i]);
    }
    for (size_t i = 0; i < model->count; i++)
        owners[i] = join_parts_near(notes, object_phase(model, model_object(model, i), 0).at[0]);
    return true;
}

zoe_pattern *pattern_of_spots(struct lab *lab, struct spots cells) {
    struct buffer store = {0};
    zoe_pattern *pattern = NULL;
    if (lab_reserve(lab, &store, (cells.count + 1) * sizeof(zoe_cell))) {
        zoe_cell *list = store.data;
        for (size_t i = 0; i < cells.count; i++)
            list[i] = (zoe_cell){spot_on(cells.at[i], AXIS_X), spot_on(cells.at[i], AXIS_Y)};
        lab_note(lab, zoe_pattern_from_cells(lab->ctx, lab->rule, list, cells.count, &pattern,
                                             lab->err));
    }
    buffer_free(lab->ctx, &store);
    return pattern;
}

static zoe_pattern *pattern_of_part(struct case_notes *notes, uint32_t part) {
    struct lab *lab = notes->lab;
    const struct model *model = &notes->model;
    const uint32_t *owners = notes->owners.data;
    struct shape cells = {0};
    for (uint32_t i = part; i < model->rest.count; i++)
        if (set_of(notes->parts.data, i) == part)
            shape_add(lab, &cells, (struct spots){spots_of(&model->rest).at + i, 1}, 0);
    for (size_t i = 0; i < model->count; i++)
        if (owners[i] && set_of(notes->parts.data, owners[i] - 1) == part)
            shape_add(lab, &cells, object_phase(model, model_object(model, i), 0), 0);
    zoe_pattern *pattern = pattern_of_spots(lab, spots_of(&cells));
    shape_free(lab, &cells);
    return pattern;
}

static void name_part(struct case_notes *notes, uint32_t part, int64_t age) {
    zoe_pattern *pattern = pattern_of_part(notes, part);
    struct growth_name name = name_growth(notes->lab, pattern, age);
    zoe_fate *fate = name.kind == GROWTH_NONE ? find_fate(notes->lab, pattern, 0) : NULL;
    for (size_t i = 0; fate && i < fate->census_count; i++)
        count(notes, &notes->findings, fate->census[i].apgcode, fate->census[i].count);
    if (!fate || !fate->census)
        count(notes, &notes->findings, fate ? PATHOLOGICAL : name.text, 1);
    notes->surest = MAX(notes->surest, fate && !fate->census ? GROWTH_DOUBTFUL : name.kind);
    zoe_fate_free(fate);
    zoe_pattern_free(pattern);
}

static void take_apart(struct case_notes *notes, const zoe_pattern *now, int64_t age) {
    struct lab *lab = notes->lab;
    struct shape cells = {0};
    struct census census = {0};
    bool fits = shape_of_pattern(lab, now, &now->extent, &cells) &&
                model_build(lab, &notes->model, spots_of(&cells), HORIZON) && find_parts(notes);
    for (size_t i = 0; fits && i < notes->model.count; i++)
        if (!((uint32_t *)notes->owners.data)[i])
            census_add(lab, &census, &notes->model, model_object(&notes->model, i));
    const zoe_census_entry *entries = census.entries.data;
    fits = fits && lab_ok(lab);
    for (size_t i = 0; fits && i < census.count; i++)
        count(notes, &notes->findings, entries[i].apgcode, entries[i].count);
    for (uint32_t i = 0, parts = 0; fits && i < notes->model.rest.count && lab_ok(lab); i++) {
        if (set_of(notes->parts.data, i) != i)
            continue;
        if (parts++ < MOST_PARTS)
            name_part(notes, i, age);
        else
            count(notes, &notes->findings, PATHOLOGICAL, 1);
    }
    census_free(lab->ctx, &census);
    shape_free(lab, &cells);
}

static void count_findings(struct case_notes *notes) {
    for (size_t i = 0; i < notes->findings.count; i++) {
        const zoe_haul_row *row = &ledger_rows(&notes->findings)[i];
        if (notes->surest != GROWTH_LINEAR || strcmp(row->apgcode, PATHOLOGICAL) != 0)
            count(notes, notes->ledger, row->apgcode, row->count);
    }
    /* Nothing was seen to grow, and yet it was not seen to settle. */
    if (notes->surest == GROWTH_NONE)
        count(notes, notes->ledger, PATHOLOGICAL, 1);
}

int64_t census_stubborn_soup(struct lab *lab, const zoe_pattern *start, zoe_soup_id soup,
                             struct ledger *ledger) {
    struct case_notes notes = {lab, start, soup, ledger};
    int64_t age = 0;
    bool grows = false;
    lab->work_left = SEPARATION_WORK;
    zoe_pattern *now = run_while_small(lab, start, &age);
    if (now && (age < LAST_GENERATION || !count_fate(&notes, age, &grows))) {
        take_apart(&notes, now, age);
        lab->work_left = SEPARATION_WORK;
        if (grows || notes.surest >= GROWTH_UNENDING || !count_fate(&notes, 0, &grows))
            count_findings(&notes);
    }
    zoe_pattern_free(now);
    model_free(lab, &notes.model);
    map_free(lab->ctx, &notes.districts);
    buffer_free(lab->ctx, &notes.parts);
    buffer_free(lab->ctx, &notes.owners);
    ledger_free(lab->ctx, &notes.findings);
    return notes.lifespan;
}
