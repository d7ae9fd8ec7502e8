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
#define HALF_UNIT (UNIT_ROWS / 2)
#define PAGE_ENDS (UINT64_C(1) << 1 | UINT64_C(1) << PAGE_UNITS)

/* What gather_units leaves for the rest of the step. */
struct round {
    unsigned length;                /* of the tape, in units */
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
    unsigned length = 0;
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        uint64_t strips = dish->awake.strips[page], rows = 0;
        dish->touched.strips[page] |= strips;
        dish->awake.strips[page] = 0;
        for (; strips; strips &= strips - 1) {
            unsigned strip = (unsigned)lowest_bit(strips), top = unit_start(page, strip, 0);
            uint64_t units = dish->awake.units[page][strip];
            dish->touched.units[page][strip] |= units;
            dish->awake.units[page][strip] = 0;
            rows |= units;
            if (length > TAPE_UNITS - 64)
                return false;
            for (uint64_t read = units | units << 1; read; read &= read - 1, length++) {
                unsigned bit = (unsigned)lowest_bit(read), start = top + bit * UNIT_ROWS;
                join_strips(dish->cells + start - HALF_UNIT,
                            dish->tapes[0] + TAPE_START + length * UNIT_ROWS);
                *visit = (struct visit){start, (uint16_t)length, (uint8_t)strip, (uint8_t)bit};
                visit += units >> bit & 1;
            }
        }
        dish->touched_rows[page] |= rows;
        round->rows |= rows;
        round->page_ends[page] = (unsigned)(visit - dish->visits);
    }
    round->length = length;
    return true;
}

static ALWAYS_INLINE void step_tape(const struct circuit *circuit, bool is_life,
                                    const uint32_t *restrict from, uint32_t *restrict to,
                                    size_t words) {
    for (size_t i = 0; i < words; i += (size_t)LANES * 2) {
        struct line own = line_of(*(const loose_vec *)(from + i - 1), *(const vec *)(from + i),
                                  *(const loose_vec *)(from + i + 1));
        struct sum west = {own.all.ones << 1, own.all.twos << 1};
        struct sum east = {own.all.ones >> 1, own.all.twos >> 1};
        *(vec *)(to + i) = next_state(circuit, is_life, west, own, east);
    }
}

static ALWAYS_INLINE const uint32_t *rows_on_tape(const uint32_t *tape, struct visit visit) {
    return tape + TAPE_START + visit.on_tape * UNIT_ROWS + HALF_UNIT;
}

static void trace_tape(struct dish *dish, const uint32_t *tape, unsigned visits) {
    for (const struct visit *visit = dish->visits; visit < dish->visits + visits; visit++)
        for (unsigned i = 0; i < UNIT_ROWS; i += GROUP_ROWS)
            *(row_group *)(dish->envelope + visit->start + i) |=
                *(const row_group *)(rows_on_tape(tape, *visit) + i) & STRIP_BITS;
}

/* Stores a unit, and returns which of its parts changed, as an index of the dish's wakings. */
static ALWAYS_INLINE unsigned store_unit(const uint32_t *from, uint32_t *rows) {
    union {
        row_group groups[UNIT_ROWS / GROUP_ROWS];
        uint64_t pairs[UNIT_ROWS / 2];
    } changes;
    for (unsigned i = 0; i < UNIT_ROWS; i += GROUP_ROWS) {
        row_group next = *(const row_group *)(from + i) & STRIP_BITS;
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

static ALWAYS_INLINE void scatter_units(struct dish *dish, const struct round *round) {
    const struct visit *visit = dish->visits;
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        uint64_t strips = 0;
        for (; visit < dish->visits + round->page_ends[page]; visit++) {
            struct visit unit = *visit;
            const struct waking *waking = &dish->wakings[store_unit(
                rows_on_tape(dish->tapes[0], unit), dish->cells + unit.start)];
            uint64_t *units = &dish->awake.units[page][unit.strip];
            units[-1] |= (uint64_t)waking->west << (unit.bit - 1);
            units[0] |= (uint64_t)waking->own << (unit.bit - 1);
            units[1] |= (uint64_t)waking->east << (unit.bit - 1);
            strips |= (uint64_t)waking->strips << (unit.strip - 1);
        }
        dish->awake.strips[page] = strips;
    }
}

/* Moves the flags that are past the end of a page to the next. False if there is none. */
static bool turn_pages(struct unit_set *set) {
    for (unsigned page = 0; page < DISH_PAGES; page++) {
        for (uint64_t strips = set->strips[page]; strips; strips &= strips - 1) {
            int strip = lowest_bit(strips);
            uint64_t units = set->units[page][strip], above = units & 1, below = units >> 63;
            if ((above && page == 0) || (below && page == DISH_PAGES - 1))
                return false;
            set->units[page][strip] = units ^ above ^ below << 63;
            if (above) {
                set->units[page - 1][strip] |= UINT64_C(1) << PAGE_UNITS;
                set->strips[page - 1] |= UINT64_C(1) << strip;
            }
            if (below) {
                set->units[page + 1][strip] |= 2;
                set->strips[page + 1] |= UINT64_C(1) << strip;
            }
        }
    }
    return true;
}

static bool step_dish(const struct circuit *circuit, struct dish *dish, bool tracing) {
    struct round round = {0};
    if (!gather_units(dish, &round))
        return false;
    size_t words = (size_t)round.length * UNIT_ROWS;
    UNROLLED
    for (unsigned generation = 0; generation < DISH_STEP; generation++) {
        uint32_t *from = dish->tapes[generation % 2], *to = dish->tapes[!(generation % 2)];
        if (circuit->is_life)
            step_tape(circuit, true, from + TAPE_START, to + TAPE_START, words);
        else if (circuit->by_counts)
            step_tape(circuit, false, from + TAPE_START, to + TAPE_START, words);
        else
            look_up_rows(circuit, from + TAPE_START, sizeof *from,
                         words * sizeof *from / sizeof(vec), (vec *)(to + TAPE_START));
        if (tracing)
            trace_tape(dish, to, round.page_ends[DISH_PAGES - 1]);
    }
    scatter_units(dish, &round);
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
