/* One step of a dish. The units that are awake are strung together on a tape, each run of them
 * with half a unit more at either end. The tape is run as if it were a single strip: what leaks
 * across a join, or in from the sides, gets no further than those margins. */
#ifndef KERNEL_SOUP_H
#define KERNEL_SOUP_H

#include "kernel/block.h"

/* A unit is as many vectors as it takes. */
#define GROUP_ROWS (LANES > 2 ? 8 : 4)
typedef uint32_t row_group __attribute__((vector_size(GROUP_ROWS * 4), aligned(4), may_alias));
typedef uint64_t loose_vec __attribute__((vector_size(LANES * 8), aligned(4), may_alias));

#define TAPE_START (2 * UNIT_ROWS)
#define VECTOR_ROWS ((size_t)LANES * 2)
#define HALF_UNIT (UNIT_ROWS / 2)
#define PAGE_ENDS (UINT64_C(1) << 1 | UINT64_C(1) << PAGE_UNITS)

/* What gather_units leaves for the rest of the step. */
struct round {
    size_t length;                  /* of the tape, in rows */
    unsigned page_ends[DISH_PAGES]; /* in the dish's visits */
    uint64_t rows;                  /* the units of all strips and pages together */
};

static ALWAYS_INLINE void join_strips(const uint32_t *rows, uint32_t *tape) {
    for (unsigned i = 0; i < UNIT_ROWS; i += GROUP_ROWS)
        *(row_group *)(tape + i) = *(const row_group *)(rows + i) |
                                   *(const row_group *)(rows + i - DISH_ROWS) >> STRIP_WIDTH |
                                   *(const row_group *)(rows + i + DISH_ROWS) << STRIP_WIDTH;
}

/* Puts all units to sleep. False if the tape is too short. */
static ALWAYS_INLINE bool gather_units(struct dish *dish, struct round *round) {
    struct visit *visit = dish->visits;
    size_t length = 0;
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        uint64_t strips = dish->awake.strips[page], rows = 0;
        if (strips) {
            dish->touched.strips[page] |= strips;
            do {
                size_t strip = (size_t)lowest_bit(strips), top = unit_start(page, strip, 0);
                uint64_t units = dish->awake.units[strip][page], read = units | units << 1;
                dish->touched.units[strip][page] |= units;
                dish->awake.units[strip][page] = 0;
                rows |= units;
                if (length > (TAPE_UNITS - 64) * UNIT_ROWS)
                    return false;
                do {
                    size_t bit = (size_t)lowest_bit(read), start = top + bit * UNIT_ROWS;
                    join_strips(dish->cells + start - HALF_UNIT, dish->tape + TAPE_START + length);
                    *visit = (struct visit){(uint32_t)start, (uint16_t)length, (uint8_t)(strip - 1),
                                            (uint8_t)(bit - 1)};
                    visit += units >> bit & 1;
                    length += UNIT_ROWS;
                } while (read &= read - 1);
            } while (strips &= strips - 1);
            dish->touched_rows[page] |= rows;
            round->rows |= rows;
        }
        round->page_ends[page] = (unsigned)(visit - dish->visits);
    }
    round->length = length;
    return true;
}

/* A constant wherever it is passed, so that each gets loops of its own. */
enum method { BY_LIFE, BY_COUNTS, BY_LOOK_UP };

/* A vector of rows of a tape, a generation later; or as they are, if they have been looked up. */
static ALWAYS_INLINE vec next_rows(enum method method, const struct circuit *restrict circuit,
                                   const uint32_t *rows) {
    vec middle = *(const loose_vec *)rows;
    if (method == BY_LOOK_UP)
        return middle;
    struct line own =
        line_of(*(const loose_vec *)(rows - 1), middle, *(const loose_vec *)(rows + 1));
    struct sum west = {own.all.ones << 1, own.all.twos << 1};
    struct sum east = {own.all.ones >> 1, own.all.twos >> 1};
    return next_state(circuit, method == BY_LIFE, west, own, east);
}

static ALWAYS_INLINE const uint32_t *rows_on_tape(const uint32_t *tape, struct visit visit) {
    return tape + HALF_UNIT + visit.on_tape;
}

static void trace_tape(struct dish *dish, const uint32_t *tape, unsigned visits) {
    for (const struct visit *visit = dish->visits; visit < dish->visits + visits; visit++)
        for (unsigned i = 0; i < UNIT_ROWS; i += GROUP_ROWS)
            *(row_group *)(dish->envelope + visit->start + i) |=
                *(const row_group *)(rows_on_tape(tape, *visit) + i) & STRIP_BITS;
}

/* Stores a unit's next generation, and returns which of its parts changed, as an index of the
 * dish's wakings. */
static ALWAYS_INLINE unsigned store_unit(enum method method, const struct circuit *restrict circuit,
                                         const uint32_t *from, uint32_t *rows) {
    union {
        row_group groups[UNIT_ROWS / GROUP_ROWS];
        uint64_t pairs[UNIT_ROWS / 2];
    } changes;
    for (unsigned i = 0; i < UNIT_ROWS; i += GROUP_ROWS) {
        vec stepped = next_rows(method, circuit, from + i);
        row_group next = *(const row_group *)&stepped & STRIP_BITS;
        changes.groups[i / GROUP_ROWS] = next ^ *(row_group *)(rows + i);
        *(row_group *)(rows + i) = next;
    }
#ifdef __AVX2__
    uint32_t bytes = ~(uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8((__m256i)changes.groups[0], _mm256_setzero_si256()));
    bytes |= bytes >> 8;
    bytes = (bytes | bytes >> 4) & 0x000f000f;
    return (uint8_t)(bytes | bytes >> 12);
#else
    uint64_t top = changes.pairs[0] | changes.pairs[1],
             bottom = changes.pairs[2] | changes.pairs[3];
    uint64_t bytes = (uint32_t)(top | top >> 32) | (bottom | bottom >> 32) << 32;
    /* Sets the top bit of each byte that is not 0, and then multiplies those together. */
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    bytes = (((bytes & low) + low) | bytes) & ~low;
    return (unsigned)(bytes * UINT64_C(0x0002040810204081) >> 56);
#endif
}

/* This also runs the last generation, whose vector work then hides the scalar work of waking. */
static ALWAYS_INLINE void scatter_units(enum method method, const struct circuit *restrict circuit,
                                        struct dish *dish, const uint32_t *tape,
                                        const struct round *round) {
    const struct visit *visit = dish->visits;
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        uint64_t strips = 0;
        for (const struct visit *end = dish->visits + round->page_ends[page]; visit < end;
             visit++) {
            struct visit unit = *visit;
            struct waking waking = dish->wakings[store_unit(
                method, circuit, rows_on_tape(tape, unit), dish->cells + unit.start)];
            uint64_t(*units)[DISH_PAGES] = &dish->awake.units[unit.strip_before];
            units[0][page] |= (uint64_t)waking.west << unit.bit_before;
            units[1][page] |= (uint64_t)waking.own << unit.bit_before;
            units[2][page] |= (uint64_t)waking.east << unit.bit_before;
            strips |= (uint64_t)waking.strips << unit.strip_before;
        }
        dish->awake.strips[page] = strips;
    }
}

static ALWAYS_INLINE void run_round(enum method method, const struct circuit *restrict circuit,
                                    struct dish *dish, const struct round *round, bool tracing) {
    /* Each generation follows the last on the tape, so that one loop can make them all. */
    size_t vectors = howmany(round->length, VECTOR_ROWS);
    size_t length = (vectors + (method == BY_LOOK_UP)) * VECTOR_ROWS;
    size_t last = (DISH_STEP - (method != BY_LOOK_UP)) * length;
    uint32_t *tape = dish->tape + TAPE_START;
    for (size_t i = 0; i < last && method != BY_LOOK_UP; i += VECTOR_ROWS)
        *(vec *)(tape + length + i) = next_rows(method, circuit, tape + i);
    for (size_t i = 0; i < last && method == BY_LOOK_UP; i += length)
        look_up_vectors(circuit, tape + i, sizeof *tape, vectors, (vec *)(tape + length + i));
    for (size_t i = 0; tracing && i < DISH_STEP; i++)
        trace_tape(dish, tape + i * length, round->page_ends[DISH_PAGES - 1]);
    scatter_units(method, circuit, dish, tape + last, round);
}

/* Moves the flags that are past the end of a page to the next. False if there is none. */
static bool turn_pages(struct unit_set *set) {
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        for (uint64_t strips = set->strips[page]; strips; strips &= strips - 1) {
            int strip = lowest_bit(strips);
            uint64_t units = set->units[strip][page], above = units & 1, below = units >> 63;
            if ((above && page == 0) || (below && page == DISH_PAGES - 1))
                return false;
            set->units[strip][page] = units ^ above ^ below << 63;
            if (above) {
                set->units[strip][page - 1] |= UINT64_C(1) << PAGE_UNITS;
                set->strips[page - 1] |= UINT64_C(1) << strip;
            }
            if (below) {
                set->units[strip][page + 1] |= 2;
                set->strips[page + 1] |= UINT64_C(1) << strip;
            }
        }
    }
    return true;
}

static bool step_dish(const struct circuit *restrict circuit, struct dish *dish, bool tracing) {
    struct round round = {0};
    if (!gather_units(dish, &round))
        return false;
    if (circuit->is_life)
        run_round(BY_LIFE, circuit, dish, &round, tracing);
    else if (circuit->by_counts)
        run_round(BY_COUNTS, circuit, dish, &round, tracing);
    else
        run_round(BY_LOOK_UP, circuit, dish, &round, tracing);
    uint64_t strips = 0;
    for (unsigned page = 0; page < DISH_PAGES; page++)
        strips |= dish->awake.strips[page];
    return !(strips & 1) && !(strips >> (DISH_STRIPS - 1)) &&
           (!(round.rows & PAGE_ENDS) || turn_pages(&dish->awake));
}

static unsigned count_awake_cells(const struct dish *dish) {
    unsigned count = 0;
    struct unit_walk walk = {&dish->awake};
    for (unsigned start; (start = next_unit(&walk));) {
        uint64_t pairs[UNIT_ROWS / 2];
        memcpy(pairs, dish->cells + start, sizeof pairs);
        for (size_t i = 0; i < COUNT_OF(pairs); i++)
            count += (unsigned)__builtin_popcountll(pairs[i]);
    }
    return count;
}

#endif
