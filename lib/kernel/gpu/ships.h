/* Ships are lifted off the board while nothing is near them, so that they cost no visits and never
 * reach its edge. Only those whose period divides a step are, which in Life is all that soups make.
 * They are watched, and put back before anything can disturb them. */
#ifndef KERNEL_GPU_SHIPS_H
#define KERNEL_GPU_SHIPS_H

#include "kernel/gpu/schedule.h"
#include "kernel/gpu/table.h"
#include "kernel/paths.h"

/* Of a ship, or of several that fly too close together to be lifted apart. */
#define LARGEST_SHIP TILE_WIDTH
/* A ship is looked for only from a tile whose cells are within a square of this side. */
#define SMALL_SIDE 8

static ALWAYS_INLINE struct rect ship_at(struct lifted_ship ship, uint32_t step) {
    return rect_of(ship.left + ship.dx * (int32_t)step, ship.top + ship.dy * (int32_t)step,
                   ship.width, ship.height);
}

/* Lists the group of cells around `group` as a sighting if it is alone, and was so a step ago, in
 * the same shape but another place. */
static ALWAYS_INLINE void look_for_ship(struct bench bench, unsigned slot, struct rect group) {
    struct lattice now = lattice_of(bench.workspace, slot, 0), then = lattice_of(bench.workspace, slot, 1);
    ROLLED
    for (struct rect before = rect_of(0, 0, 0, 0); !rects_equal(before, group);) {
        before = group;
        group = live_bounds(now, rect_grown(group, STEP_REACH));
        if (MAX(rect_width(group), rect_height(group)) > LARGEST_SHIP)
            return;
    }
    struct rect old = live_bounds(then, rect_grown(group, STEP_GENERATIONS));
    int32_t width = rect_width(group), height = rect_height(group);
    if (rect_width(old) != width || rect_height(old) != height || rects_equal(old, group) ||
        !rects_equal(old, live_bounds(then, rect_grown(old, STEP_REACH))))
        return;
    uint64_t rows[LARGEST_SHIP], wanted = low_bits((unsigned)width), differences = 0;
    ROLLED
    for (int32_t y = 0; y < height; y++) {
        rows[y] = cells_at(now, group.left, group.top + y, wanted);
        differences |= rows[y] ^ cells_at(then, old.left, old.top + y, wanted);
    }
    uint32_t cluster = differences ? 0 : find_cluster(bench.launch, rows, (unsigned)height);
    uint32_t index = cluster ? FETCH_ADD(&bench.schedule->sighting_count, 1) : MOST_SIGHTINGS;
    if (index >= MOST_SIGHTINGS)
        return;
    int32_t dx = group.left - old.left, dy = group.top - old.top;
    int32_t step = (int32_t)(bench.round - slot_at(bench, slot)->born);
    struct lifted_ship ship = {(int16_t)(group.left - dx * step), (int16_t)(group.top - dy * step),
                               (int8_t)dx, (int8_t)dy, (uint8_t)width, (uint8_t)height,
                               cluster, (uint16_t)(step + 1), (uint16_t)slot};
    bench.workspace->sightings[index] = ship;
}

static ALWAYS_INLINE void paint_ship(struct bench bench, struct lifted_ship ship, struct rect place,
                                     bool alive) {
    struct lattice lattice = lattice_of(bench.workspace, ship.slot, bench.round % 2);
    ROLLED
    for (int32_t y = 0; y < ship.height; y++)
        paint_cells(lattice, place.left, place.top + y,
                    (uint32_t)record_rows(bench.launch, ship.cluster)[y], alive);
    wake_after_edit(bench, ship.slot, place);
}

static ALWAYS_INLINE bool ships_may_meet(struct lifted_ship a, struct lifted_ship b, uint32_t step) {
    struct rect near = rect_grown(ship_at(a, step), STEP_REACH), other = ship_at(b, step);
    struct approach approaches[2] = {{near.left - other.right, near.right - other.left, b.dx - a.dx},
                                     {near.top - other.bottom, near.bottom - other.top, b.dy - a.dy}};
    return paths_meet(approaches);
}

/* Unless it might meet one that is lifted already, which may be itself, sighted from another tile. */
static ALWAYS_INLINE void lift_ship(struct bench bench, struct lifted_ship ship) {
    struct slot *slot = slot_at(bench, ship.slot);
    struct lifted_ship *ships = bench.workspace->ships[ship.slot];
    uint32_t step = bench.round - slot->born, vacancy = slot->ship_count;
    ROLLED
    for (uint32_t i = 0; i < slot->ship_count; i++) {
        if (!ships[i].cluster)
            vacancy = i;
        else if (ships_may_meet(ships[i], ship, step))
            return;
    }
    if (vacancy == MOST_LIFTED_SHIPS)
        return;
    ships[vacancy] = ship;
    slot->ship_count = MAX(slot->ship_count, vacancy + 1);
    paint_ship(bench, ship, ship_at(ship, step), false);
}

/* Lists those of a slot's ships that are due to be watched: every `stride`th, from `first`. */
static ALWAYS_INLINE void list_watches(struct bench bench, unsigned index, unsigned first,
                                       unsigned stride) {
    const struct slot *slot = slot_at(bench, index);
    unsigned count = slot->until == FOR_EVER ? slot->ship_count : 0;
    ROLLED
    for (unsigned i = first; i < count; i += stride)
        if (bench.workspace->ships[index][i].next_watch <= bench.round - slot->born)
            bench.workspace->watches[FETCH_ADD(&bench.schedule->watch_count, 1)] =
                (uint16_t)(index * MOST_LIFTED_SHIPS + i);
}

/* How far the ship is from being within a step's reach of `bounds`, on an axis on which it is not
 * coming back. It is positive if the ship can never be. */
static ALWAYS_INLINE int32_t ship_lead(struct lifted_ship ship, uint32_t step, struct rect bounds) {
    struct rect near = rect_grown(ship_at(ship, step), STEP_REACH);
    int32_t across = MAX(ship.dx >= 0 ? near.left - bounds.right : 0, ship.dx <= 0 ? bounds.left - near.right : 0);
    int32_t down = MAX(ship.dy >= 0 ? near.top - bounds.bottom : 0, ship.dy <= 0 ? bounds.top - near.bottom : 0);
    return MAX(across, down);
}

static ALWAYS_INLINE void watch_ship(struct bench bench, unsigned watch) {
    struct lifted_ship *place = &bench.workspace->ships[watch / MOST_LIFTED_SHIPS][watch % MOST_LIFTED_SHIPS], ship = *place;
    struct slot *slot = slot_at(bench, ship.slot);
    uint32_t step = bench.round - slot->born;
    struct rect bounds = touched_bounds(slot), now = ship_at(ship, step), near = rect_grown(now, STEP_REACH);
    /* No cells spread faster than one a generation. */
    int32_t lead = MAX(ship_lead(ship, step, bounds), 0);
    place->next_watch = (uint16_t)(step + 1 + (uint32_t)lead / (2 * STEP_GENERATIONS));
    struct rect both = {MAX(near.left, bounds.left), MAX(near.top, bounds.top),
                        MIN(near.right, bounds.right), MIN(near.bottom, bounds.bottom)};
    if (rect_is_empty(both) || both.bottom < both.top ||
        rect_is_empty(live_bounds(lattice_of(bench.workspace, ship.slot, bench.round % 2), both)))
        return;
    const int32_t inner = (BORDER_TILES + 1) * TILE_WIDTH;
    if (MIN(now.left, now.top) < inner || MAX(now.right, now.bottom) >= BOARD_SIDE - inner)
        give_up(slot);
    else
        paint_ship(bench, ship, now, true);
    place->cluster = 0;
    place->next_watch = UINT16_MAX;
}

/* Whether, from that round on, none of them can come near any tile that the soup has used. */
static ALWAYS_INLINE bool ships_are_away(struct bench bench, unsigned index, uint32_t round) {
    const struct slot *slot = slot_at(bench, index);
    const struct lifted_ship *ships = bench.workspace->ships[index];
    ROLLED
    for (uint32_t i = 0; i < slot->ship_count; i++)
        if (ships[i].cluster && ship_lead(ships[i], round - slot->born, touched_bounds(slot)) <= 0)
            return false;
    return true;
}

#endif
