/* A 64x64 block of two-state cells, run for several generations. Each generation spoils
 * one more cell all round its edge, so callers keep only the middle. */
#ifndef KERNEL_BLOCK_H
#define KERNEL_BLOCK_H

#include "kernel/bytes.h"
#include "kernel/circuit.h"

struct block {
    vec rows[PARTS][8];
};

static ALWAYS_INLINE struct line line_across(vec row) { return line_of(row << 1, row, row >> 1); }

static ALWAYS_INLINE void step_block(const struct circuit *circuit, bool is_life,
                                     struct block *block) {
    struct line first[PARTS], last[PARTS];
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        first[part] = line_across(block->rows[part][0]);
        last[part] = line_across(block->rows[part][7]);
    }
    UNROLLED
    for (unsigned part = 0; part < PARTS; part++) {
        struct sum north = last[(part + PARTS - 1) % PARTS].all;
        struct sum south = first[(part + 1) % PARTS].all;
        struct sum above = {LANES_UP(north.ones, last[part].all.ones),
                            LANES_UP(north.twos, last[part].all.twos)};
        struct line own = first[part];
        UNROLLED
        for (unsigned i = 0; i < 7; i++) {
            struct line below = i == 6 ? last[part] : line_across(block->rows[part][i + 1]);
            block->rows[part][i] = next_state(circuit, is_life, above, own, below.all);
            above = own.all;
            own = below;
        }
        struct sum below = {LANES_DOWN(first[part].all.ones, south.ones),
                            LANES_DOWN(first[part].all.twos, south.twos)};
        block->rows[part][7] = next_state(circuit, is_life, above, own, below);
    }
}

static ALWAYS_INLINE void run_by_counts(const struct circuit *circuit, struct block *block,
                                        unsigned generations) {
    if (circuit->is_life)
        while (generations--)
            step_block(circuit, true, block);
    else
        while (generations--)
            step_block(circuit, false, block);
}

/* The vector of rows just above a part's first, and just below its last. */
static ALWAYS_INLINE vec rows_above(const struct block *block, unsigned part) {
    return LANES_UP(block->rows[(part + PARTS - 1) % PARTS][7], block->rows[part][7]);
}
static ALWAYS_INLINE vec rows_below(const struct block *block, unsigned part) {
    return LANES_DOWN(block->rows[part][0], block->rows[(part + 1) % PARTS][0]);
}

/* Any 3x3 rule. A circuit for one can take over a hundred gates, so each cell gets a byte instead,
 * and byte shuffles look it up. Pass `bit` serves the cells at that bit of each byte. */
static ALWAYS_INLINE vec look_up_row(const vec tables[4], vec north, vec middle, vec south) {
    static const uint8_t single_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    /* The corners of the cells in even columns, and in odd ones, as adjacent bits. */
    const uint64_t odd = UINT64_MAX / 3 * 2;
    vec corners[2] = {(north >> 1 & ~odd) | (south & odd), (north & ~odd) | (south << 1 & odd)};
    unsigned_byte_vec next = {0};
    UNROLLED
    for (int bit = 7; bit >= 0; bit--) {
        vec index =
            (bit ? corners[bit % 2] >> (bit - 2 + bit % 2) : corners[0] << 2) & splat_byte(15);
        vec row = (bit ? middle >> (bit - 1) : middle << 1) & splat_byte(7);
        vec by_north = north << (7 - bit), by_south = south << (7 - bit);
        vec outcomes = choose_bytes(by_south,
                                    choose_bytes(by_north, look_up_bytes(tables[0], index),
                                                 look_up_bytes(tables[1], index)),
                                    choose_bytes(by_north, look_up_bytes(tables[2], index),
                                                 look_up_bytes(tables[3], index)));
        vec wanted = look_up_bytes(splat_table(single_bits), row);
        next += next - (unsigned_byte_vec)((byte_vec)(outcomes & wanted) == (byte_vec)wanted);
    }
    return (vec)next;
}

static void step_by_look_up(const struct circuit *circuit, struct block *block) {
    vec tables[4], above[PARTS], below[PARTS];
    for (size_t i = 0; i < 4; i++)
        tables[i] = splat_table(circuit->tables[i]);
    for (unsigned part = 0; part < PARTS; part++) {
        above[part] = rows_above(block, part);
        below[part] = rows_below(block, part);
    }
    for (unsigned part = 0; part < PARTS; part++) {
        vec *rows = block->rows[part], north = above[part];
        for (unsigned i = 0; i < 8; i++) {
            vec middle = rows[i];
            rows[i] = look_up_row(tables, north, middle, i < 7 ? rows[i + 1] : below[part]);
            north = middle;
        }
    }
}

static __attribute__((noinline)) void run_block(const struct circuit *circuit, struct block *block,
                                                unsigned generations) {
    if (circuit->by_counts)
        run_by_counts(circuit, block, generations);
    else
        while (generations--)
            step_by_look_up(circuit, block);
}

#endif
