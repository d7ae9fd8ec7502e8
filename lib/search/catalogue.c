#include "search/catalogue.h"

#include "analysis/census.h"

#define CLUSTER_WORK 30000000

static uint64_t *words_of(const struct catalogue *catalogue, const struct specimen *specimen) {
    return (uint64_t *)catalogue->words.data + specimen->first_word;
}

/* Leaves in `key` where a new stamp belongs. */
static uint32_t find(const struct catalogue *catalogue, struct stamp stamp, uint64_t key[2]) {
    key[0] = stamp.words[0];
    for (unsigned i = 1; i < stamp.length; i++)
        key[0] = mix(key[0], i) + stamp.words[i];
    for (key[1] = (uint64_t)stamp.stride << 48 | (uint64_t)stamp.length << 32;; key[1]++) {
        uint32_t id = (uint32_t)map_get(&catalogue->positions, key[0], key[1]);
        if (!id || stamp.length == 1 ||
            memcmp(words_of(catalogue, catalogue_at(catalogue, id)), stamp.words,
                   stamp.length * sizeof *stamp.words) == 0)
            return id;
    }
}

uint32_t catalogue_find(const struct catalogue *catalogue, struct stamp stamp) {
    uint64_t key[2];
    return find(catalogue, stamp, key);
}

static void list_cells(struct lab *lab, struct stamp stamp, struct shape *out) {
    for (unsigned word = 0; word < stamp.length; word++) {
        for (uint64_t bits = stamp.words[word]; bits; bits &= bits - 1) {
            unsigned bit = word * 64 + (unsigned)lowest_bit(bits);
            spot cell = spot_at(bit % stamp.stride, bit / stamp.stride);
            shape_add(lab, out, (struct spots){&cell, 1}, 0);
        }
    }
}

static bool take_census(struct lab *lab, struct catalogue *catalogue, struct spots cells,
                        int64_t horizon, struct specimen *specimen, struct census *census) {
    struct object *whole = &specimen->object;
    struct model model = {0};
    bool recurs = model_add(lab, &model, cells, horizon);
    if (recurs) {
        *whole = *model_object(&model, 0);
        for (int64_t phase = 0; phase < whole->period; phase++)
            specimen->population =
                MAX(specimen->population, (unsigned)object_phase(&model, whole, phase).count);
        recurs = model_build_loop(lab, &model, cells, whole->period) && !model.rest.count;
    }
    for (size_t i = 0; i < model.count && recurs; i++)
        census_add(lab, census, &model, model_object(&model, i));
    model_free(lab, &model);
    if (recurs && object_moves(whole) && model_add(lab, &catalogue->ships, cells, horizon))
        *whole = *model_object(&catalogue->ships, catalogue->ships.count - 1);
    return recurs && lab_ok(lab);
}

static bool store(struct lab *lab, struct catalogue *catalogue, struct specimen specimen,
                  struct stamp stamp, const struct census *census) {
    size_t word_count = specimen.first_word + stamp.length + census->count;
    if (!lab_reserve(lab, &catalogue->words, word_count * sizeof(uint64_t)) ||
        !lab_reserve(lab, &catalogue->specimens, (catalogue->count + 1) * sizeof specimen))
        return false;
    uint64_t *next =
        mempcpy(words_of(catalogue, &specimen), stamp.words, stamp.length * sizeof(uint64_t));
    for (const zoe_census_entry *entry = census->entries.data; specimen.part_count < census->count;
         entry++, specimen.part_count++) {
        const zoe_haul_row *row = ledger_row(lab->ctx, &catalogue->ledger, entry->apgcode);
        if (!row)
            return lab_note(lab, FAIL_MEMORY(lab->err));
        struct part part = {(uint32_t)(row - ledger_rows(&catalogue->ledger)),
                            (uint32_t)entry->count};
        memcpy(next++, &part, sizeof part);
    }
    uint64_t key[2];
    find(catalogue, stamp, key);
    if (!map_put(lab->ctx, &catalogue->positions, key[0], key[1], catalogue->count + 1))
        return lab_note(lab, FAIL_MEMORY(lab->err));
    ((struct specimen *)catalogue->specimens.data)[catalogue->count++] = specimen;
    catalogue->word_count = word_count;
    return true;
}

uint32_t catalogue_add(struct lab *lab, struct catalogue *catalogue, struct stamp stamp,
                       int64_t horizon) {
    struct shape cells = {0};
    struct census census = {0};
    lab->work_left = CLUSTER_WORK;
    list_cells(lab, stamp, &cells);
    struct specimen specimen = {.length = stamp.length, .first_word = catalogue->word_count};
    bool added = take_census(lab, catalogue, spots_of(&cells), horizon, &specimen, &census) &&
                 store(lab, catalogue, specimen, stamp, &census);
    census_free(lab->ctx, &census);
    shape_free(lab, &cells);
    lab->work_left = CLUSTER_WORK; /* running out loses only this cluster */
    return added ? (uint32_t)catalogue->count : 0;
}

static struct part part_of(const struct catalogue *catalogue, uint32_t id, unsigned index) {
    const struct specimen *specimen = catalogue_at(catalogue, id);
    struct part part;
    memcpy(&part, words_of(catalogue, specimen) + specimen->length + index, sizeof part);
    return part;
}

void catalogue_count(struct catalogue *catalogue, uint32_t id, zoe_soup_id soup) {
    for (unsigned i = 0; i < catalogue_at(catalogue, id)->part_count; i++) {
        struct part part = part_of(catalogue, id, i);
        row_count(&ledger_rows(&catalogue->ledger)[part.row], part.count, soup);
    }
}

void catalogue_count_many(struct catalogue *catalogue, uint32_t id, const zoe_haul_row *tally) {
    for (unsigned i = 0; i < catalogue_at(catalogue, id)->part_count; i++) {
        struct part part = part_of(catalogue, id, i);
        row_add(&ledger_rows(&catalogue->ledger)[part.row], tally, part.count);
    }
}

size_t catalogue_bytes(const struct catalogue *catalogue) {
    return catalogue->specimens.size + catalogue->words.size + catalogue->positions.slots.size +
           catalogue->ships.cells.store.size + catalogue->ledger.rows.size;
}

void catalogue_free(struct lab *lab, struct catalogue *catalogue) {
    buffer_free(lab->ctx, &catalogue->specimens);
    buffer_free(lab->ctx, &catalogue->words);
    map_free(lab->ctx, &catalogue->positions);
    model_free(lab, &catalogue->ships);
    ledger_free(lab->ctx, &catalogue->ledger);
    *catalogue = (struct catalogue){0};
}
