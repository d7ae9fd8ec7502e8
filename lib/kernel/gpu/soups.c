/* The kernels for soups. Each block takes soups until there are none left. A round runs them all
 * for a step, and every few rounds a look does all that is rare: it lifts ships, notices repeats,
 * counts what soups have left, and starts new ones. As on the processor, what is counted is proved,
 * and a soup for which there is no proof is handed back. */
#include "kernel/gpu/threads.h"

#include "kernel/gpu/clusters.h"
#include "kernel/gpu/digests.h"
#include "kernel/gpu/ships.h"

#ifndef ROUNDS_PER_LOOK
#define ROUNDS_PER_LOOK 8
#endif
/* A hash is compared with later ones for this many rounds, or a quarter of the soup's age. */
#define LEAST_PATIENCE (16 * ROUNDS_PER_LOOK)
#define THREADS_PER_SLOT (BLOCK_THREADS / SLOTS)

static ALWAYS_INLINE uint32_t visit_count(struct bench bench) {
    return MIN(bench.schedule->visit_counts[bench.round % 2], MOST_VISITS);
}

static ALWAYS_INLINE void run_round(struct bench bench) {
    struct schedule *schedule = bench.schedule;
    unsigned from = bench.round % 2;
    SHARED_LOOP (i, visit_count(bench))
        visit_tile(bench, schedule->visits[from][i]);
    bench.round++;
    SHARED_LOOP (i, SLOTS * THREADS_PER_SLOT) {
        /* The last threads have the fewest visits, so they get the first ships. */
        list_watches(bench, i % SLOTS, THREADS_PER_SLOT - 1 - i / SLOTS, THREADS_PER_SLOT);
    }
    barrier();
    unsigned watches = schedule->watch_count, traces = schedule->chore_count;
    SHARED_LOOP (i, 1)
        schedule->visit_counts[from] = 0;
    barrier();
    /* Threads go in warps of 32, which are quickest if all do the same. */
    unsigned first_trace = roundup(watches, 32);
    SHARED_LOOP (i, first_trace + traces) {
        if (i < watches)
            watch_ship(bench, bench.workspace->watches[i]);
        else if (i >= first_trace)
            trace_tile(bench, unpack_place(bench.workspace->chores[i - first_trace]));
    }
    SHARED_LOOP (i, 1)
        schedule->watch_count = schedule->chore_count = 0;
    barrier();
}

/* Of a tile that is about to be visited. */
static ALWAYS_INLINE void survey_tile(struct bench bench, unsigned packed) {
    struct place place = unpack_place(packed);
    struct slot *slot = slot_at(bench, place.slot);
    slot->is_awake = true;
    if (slot->until != FOR_EVER)
        return;
    struct lattice lattice = lattice_of(bench.workspace, place.slot, 0);
    uint32_t rows[TILE_WIDTH], columns = 0, used_rows = 0, hash = 0;
    read_tile(tile_at(lattice, place.column, place.row), rows);
    UNROLLED
    for (unsigned y = 0; y < TILE_WIDTH; y++) {
        columns |= rows[y];
        used_rows |= MIN(rows[y], 1) << y;
        hash = (hash + rows[y]) * 0x9e3779b1;
    }
    FETCH_ADD(&slot->hash, (uint32_t)mix(hash, packed));
    if (!columns)
        return;
    struct rect tile = tile_rect(lattice, place.column, place.row);
    struct rect cells = {tile.left + lowest_bit(columns), tile.top + lowest_bit(used_rows),
                         tile.left + highest_bit(columns), tile.top + highest_bit(used_rows)};
    if (MAX(rect_width(cells), rect_height(cells)) > SMALL_SIDE)
        return;
    struct anchor anchor = {(uint16_t)cells.left, (uint16_t)cells.top, place.slot,
                            (uint32_t)(rect_width(cells) * 256 + rect_height(cells))};
    bench.workspace->anchors[FETCH_ADD(&bench.schedule->anchor_count, 1)] = anchor;
}

/* The envelope may spill from a tile that was woken into those east and south of it. */
static ALWAYS_INLINE uint32_t used_tiles(struct bench bench, unsigned slot, int row) {
    uint32_t columns = bench.schedule->touched[slot][row] | bench.schedule->touched[slot][row - 1];
    return columns | columns << 1;
}

/* Lists all the tiles that a soup has used as chores. False if there is no room this time. */
static ALWAYS_INLINE bool list_used_tiles(struct bench bench, unsigned index) {
    uint32_t rows = slot_at(bench, index)->rows, count = 0;
    rows |= rows << 1;
    ROLLED
    for (uint32_t left = rows; left; left &= left - 1)
        count += (uint32_t)__builtin_popcount(used_tiles(bench, index, __builtin_ctz(left)));
    uint32_t next = 0;
    ROLLED
    for (uint32_t seen; (seen = compare_and_swap(&bench.schedule->chore_count, next, next + count)) != next;) {
        next = seen;
        if (next + count > MOST_CHORES)
            return false;
    }
    ROLLED
    for (; rows; rows &= rows - 1) {
        ROLLED
        for (uint32_t columns = used_tiles(bench, index, __builtin_ctz(rows)); columns; columns &= columns - 1)
            bench.workspace->chores[next++] =
                place_of(index, (unsigned)__builtin_ctz(columns), (unsigned)__builtin_ctz(rows));
    }
    return true;
}

/* The number of rounds in which the soup seems to repeat, or 0. */
static ALWAYS_INLINE uint32_t seeming_period(struct slot *slot, uint32_t round) {
    if (!slot->is_awake)
        return 2;
    uint32_t since = round - slot->marked_at;
    bool repeats = slot->hash == slot->marked_hash;
    if (repeats || since >= MAX(LEAST_PATIENCE, (round - slot->born) / 4)) {
        slot->marked_hash = slot->hash;
        slot->marked_at = round;
    }
    return repeats ? since : 0;
}

#define NO_BOARD TRACE_BOARDS

static ALWAYS_INLINE uint32_t claim_trace_board(struct schedule *schedule) {
    uint32_t board = 0;
    ROLLED
    for (uint32_t busy = 0; (board = (uint32_t)__builtin_ctz(~busy)) < NO_BOARD;) {
        busy = FETCH_OR(&schedule->busy_trace_boards, 1U << board);
        if (!(busy >> board & 1))
            break;
    }
    return board;
}

static ALWAYS_INLINE void review_running_soup(struct bench bench, unsigned index) {
    struct slot *slot = slot_at(bench, index);
    bool has_lifted = false;
    ROLLED
    for (uint32_t i = 0, count = MIN(bench.schedule->sighting_count, MOST_SIGHTINGS);; i++) {
        /* All threads first find their next sighting, so that they then lift together. */
        ROLLED
        while (i < count && bench.workspace->sightings[i].slot != index)
            i++;
        if (i >= count)
            break;
        lift_ship(bench, bench.workspace->sightings[i]);
        has_lifted = true;
    }
    if ((bench.round - slot->born) * STEP_GENERATIONS >= bench.launch->last_generation)
        give_up(slot);
    uint32_t period = seeming_period(slot, bench.round);
    if (!period || has_lifted || slot->has_failed || !ships_are_away(bench, index, bench.round))
        return;
    if (slot->trace_board == NO_BOARD)
        slot->trace_board = claim_trace_board(bench.schedule);
    if (slot->trace_board == NO_BOARD || !list_used_tiles(bench, index))
        return;
    slot->stage = COPYING;
    slot->traced_from = bench.round;
    slot->until = bench.round + period;
}

/* Moves a soup on to its next stage, if it is ready. */
static ALWAYS_INLINE void review_soup(struct bench bench, unsigned index) {
    struct slot *slot = slot_at(bench, index);
    if (slot->stage == RUNNING && !slot->has_failed) {
        review_running_soup(bench, index);
    } else if (slot->stage != VACANT && bench.round >= slot->until && !slot->is_awake &&
               list_used_tiles(bench, index)) {
        bool is_proved = !slot->has_failed && ships_are_away(bench, index, slot->traced_from);
        slot->stage = is_proved ? COUNTING : CLEARING;
    }
    slot->is_awake = false;
    slot->hash = 0;
}

static ALWAYS_INLINE void check_size(struct bench bench, unsigned index) {
    struct slot *slot = slot_at(bench, index);
    const int32_t growth = 2 * (STEP_GENERATIONS - 1);
    uint32_t cells = slot->most_cells;
    ROLLED
    for (uint32_t i = 0; i < slot->ship_count; i++) {
        struct lifted_ship ship = bench.workspace->ships[index][i];
        cells += ship.cluster ? (uint32_t)((ship.width + growth) * (ship.height + growth)) : 0;
    }
    if (cells ? cells >= bench.launch->large_population
              : (slot->traced_from - slot->born) * STEP_GENERATIONS >= bench.launch->late_death)
        give_up(slot);
}

static ALWAYS_INLINE void clear_tile(struct bench bench, struct place place) {
    const uint32_t none[TILE_WIDTH] = {0};
    uint32_t trace_board = slot_at(bench, place.slot)->trace_board;
    ROLLED
    for (unsigned i = 0; i < (trace_board == NO_BOARD ? 2 : 4); i++) {
        struct lattice lattice = lattice_of(bench.workspace, i < 2 ? place.slot : SLOTS + trace_board, i % 2);
        write_tile(tile_at(lattice, place.column, place.row), none);
    }
}

static ALWAYS_INLINE void finish_soup(struct bench bench, unsigned index) {
    const struct soup_launch *launch = bench.launch;
    struct schedule *schedule = bench.schedule;
    struct slot *slot = slot_at(bench, index);
    bool is_counted = slot->stage == COUNTING && !slot->has_failed;
    ROLLED
    for (uint32_t i = 0; is_counted && i < slot->ship_count; i++)
        if (bench.workspace->ships[index][i].cluster)
            count_cluster(launch, bench.workspace->ships[index][i].cluster, slot->soup);
    struct soup_report report = {slot->soup, is_counted ? (slot->traced_from - slot->born) * STEP_GENERATIONS : 0};
    if (!is_counted || report.settled_by >= launch->noted_generation)
        launch->reports[FETCH_ADD(&launch->totals->counts.reports, 1)] = report;
    ROLLED
    for (uint32_t rows = slot->rows; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        schedule->touched[index][row] = schedule->awake[0][index][row] = schedule->awake[1][index][row] = 0;
    }
    if (slot->trace_board != NO_BOARD)
        __atomic_fetch_and(&schedule->busy_trace_boards, ~(1U << slot->trace_board), __ATOMIC_RELAXED);
    slot->stage = VACANT;
    slot->until = 0;
    FETCH_ADD(&schedule->busy_slots, ~0U);
}

/* Large soups take fewer slots, to leave them room to grow in the list of visits. */
static ALWAYS_INLINE void start_soup(struct bench bench, unsigned index) {
    const struct soup_launch *launch = bench.launch;
    struct schedule *schedule = bench.schedule;
    uint32_t tiles = (uint32_t)((rect_width(launch->seed_bounds) / TILE_WIDTH + 2) *
                                (rect_height(launch->seed_bounds) / TILE_WIDTH + 2));
    if (FETCH_ADD(&schedule->seeded_tiles, tiles) > MOST_VISITS / 2)
        return;
    uint32_t soup = *(volatile uint32_t *)&launch->totals->counts.soups_taken;
    if (soup >= launch->count || (soup = FETCH_ADD(&launch->totals->counts.soups_taken, 1)) >= launch->count)
        return;
    struct slot slot = {RUNNING, soup};
    slot.born = slot.marked_at = bench.round;
    slot.until = FOR_EVER;
    slot.trace_board = NO_BOARD;
    *slot_at(bench, index) = slot;
    FETCH_ADD(&schedule->busy_slots, 1);
    schedule->seeding[FETCH_ADD(&schedule->seeding_count, 1)] = (uint8_t)index;
    wake_after_edit(bench, index, launch->seed_bounds);
}

static ALWAYS_INLINE void seed_soups(struct bench bench) {
    const struct soup_launch *launch = bench.launch;
    SHARED_LOOP (i, bench.schedule->seeding_count * launch->seed_cell_count) {
        unsigned index = bench.schedule->seeding[i / launch->seed_cell_count];
        struct seed_cell cell = launch->seed_cells[i % launch->seed_cell_count];
        const uint32_t *digest = launch->digests + (size_t)slot_at(bench, index)->soup * DIGEST_WORDS;
        paint_cells(lattice_of(bench.workspace, index, 0), cell.x, cell.y,
                    digest[cell.bit / 32] >> (31 - cell.bit % 32) & 1, true);
    }
}

static ALWAYS_INLINE void survey_soups(struct bench bench) {
    struct schedule *schedule = bench.schedule;
    SHARED_LOOP (i, visit_count(bench))
        survey_tile(bench, schedule->visits[0][i]);
    /* A ship that has just been put back has woken tiles for the round after the next as well. */
    SHARED_LOOP (i, MIN(schedule->visit_counts[1], MOST_VISITS))
        slot_at(bench, unpack_place(schedule->visits[1][i]).slot)->is_awake = true;
    barrier();
    SHARED_LOOP (i, schedule->anchor_count) {
        struct anchor anchor = bench.workspace->anchors[i];
        look_for_ship(bench, anchor.slot,
                      rect_of(anchor.x, anchor.y, (int32_t)anchor.cluster / 256, (int32_t)anchor.cluster % 256));
    }
    barrier();
    SHARED_LOOP (i, SLOTS)
        review_soup(bench, i);
    SHARED_LOOP (i, 1)
        schedule->anchor_count = schedule->seeding_count = 0;
    barrier();
}

static ALWAYS_INLINE void take_census(struct bench bench) {
    struct schedule *schedule = bench.schedule;
    struct workspace *workspace = bench.workspace;
    SHARED_LOOP (i, schedule->chore_count) {
        struct place place = unpack_place(workspace->chores[i]);
        if (slot_at(bench, place.slot)->stage == COPYING)
            copy_tile(bench, place);
        else if (slot_at(bench, place.slot)->stage == COUNTING)
            list_anchors(bench, place);
    }
    barrier();
    unsigned anchors = MIN(schedule->anchor_count, MOST_ANCHORS);
    SHARED_LOOP (i, anchors)
        name_cluster(bench, &workspace->anchors[i]);
    SHARED_LOOP (i, SLOTS)
        if (slot_at(bench, i)->stage == COUNTING)
            check_size(bench, i);
    barrier();
    SHARED_LOOP (i, anchors) {
        struct anchor anchor = workspace->anchors[i];
        if (anchor.cluster && !slot_at(bench, anchor.slot)->has_failed)
            count_cluster(bench.launch, anchor.cluster, slot_at(bench, anchor.slot)->soup);
    }
    SHARED_LOOP (i, schedule->chore_count) {
        struct place place = unpack_place(workspace->chores[i]);
        if (slot_at(bench, place.slot)->stage != COPYING)
            clear_tile(bench, place);
    }
    SHARED_LOOP (i, 1)
        schedule->seeded_tiles = visit_count(bench);
    barrier();
}

static ALWAYS_INLINE void replace_soups(struct bench bench) {
    struct schedule *schedule = bench.schedule;
    SHARED_LOOP (i, SLOTS) {
        struct slot *slot = slot_at(bench, i);
        if (slot->stage == COPYING)
            slot->stage = TRACING;
        if (slot->stage == COUNTING || slot->stage == CLEARING)
            finish_soup(bench, i);
        if (slot->stage == VACANT)
            start_soup(bench, i);
    }
    SHARED_LOOP (i, 1)
        schedule->chore_count = schedule->anchor_count = schedule->sighting_count = 0;
    barrier();
    seed_soups(bench);
    barrier();
}

static ALWAYS_INLINE void run_soups(const struct soup_launch *launch, unsigned block,
                                    struct schedule *schedule, bool is_life) {
    struct bench bench = {launch, schedule, launch->workspaces + block, is_life};
    SHARED_LOOP (i, sizeof *schedule / sizeof(uint32_t))
        ((uint32_t __attribute__((may_alias)) *)schedule)[i] = 0;
    barrier();
    ROLLED
    for (;;) {
        survey_soups(bench);
        take_census(bench);
        replace_soups(bench);
        if (!schedule->busy_slots)
            return;
        ROLLED
        for (unsigned i = 0; i < ROUNDS_PER_LOOK; i++, bench.round++)
            run_round(bench);
    }
}

#ifndef RESIDENT
#define RESIDENT 5
#endif
KERNEL(run_life_soups, soup_launch, RESIDENT) {
    BLOCK_LOCAL struct schedule schedule;
    run_soups(launch, block, &schedule, true);
}

KERNEL(run_soups_of_any_rule, soup_launch, RESIDENT - 1) {
    BLOCK_LOCAL struct schedule schedule;
    run_soups(launch, block, &schedule, false);
}
