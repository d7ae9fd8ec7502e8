/* The logic of one generation, on every bit of a vector at once.
 *
 * Each line of three cells is summed once, and serves the three cells beside it. */
#ifndef KERNEL_CIRCUIT_H
#define KERNEL_CIRCUIT_H

#include "kernel/kernels.h"
#include "kernel/vector.h"

struct sum {
    vec ones, twos;
};

static ALWAYS_INLINE struct sum add_two(vec a, vec b) { return (struct sum){a ^ b, a & b}; }

static ALWAYS_INLINE struct sum add_three(vec a, vec b, vec c) {
#if LANES == 8
    /* A gate overwrites an input. Finding the carry from the parity lets it be a spent one. */
    vec parity = GATE(0x96, a, b, c);
    return (struct sum){parity, GATE(0xd4, b, c, parity)};
#else
    struct sum pair = add_two(a, b);
    return (struct sum){pair.ones ^ c, pair.twos | (pair.ones & c)};
#endif
}

/* Three cells in a line. A circuit uses only some of these, and the rest cost nothing. */
struct line {
    vec middle;
    struct sum all, ends;
};

static ALWAYS_INLINE struct line line_of(vec before, vec middle, vec after) {
    return (struct line){middle, add_three(before, after, middle), add_two(before, after)};
}

static ALWAYS_INLINE vec next_in_life(struct sum before, struct line own, struct sum after) {
#if LANES == 8
    /* The 3x3 total must be 3, or 4 around a live cell. These three gates came from a search of
     * all triples: `pairs` is clear for a total of 0, 1, 4 or 5, and `decider` is the fours bit
     * of an odd total, or the cell itself for an even one. */
    struct sum ones = add_three(before.ones, after.ones, own.all.ones);
    struct sum twos = add_three(before.twos, after.twos, own.all.twos);
    vec pairs = GATE(0xbc, ones.twos, twos.ones, twos.twos);
    vec decider = GATE(0xca, ones.ones, twos.twos, own.middle);
    return GATE(0x42, ones.ones, pairs, decider);
#else
    /* Two or three neighbours means exactly one of the four bits that are worth two. */
    struct sum ones = add_three(before.ones, after.ones, own.ends.ones);
    struct sum outer = add_two(before.twos, after.twos), inner = add_two(own.ends.twos, ones.twos);
    return (ones.ones | own.middle) & (outer.ones ^ inner.ones) & ~(outer.twos | inner.twos);
#endif
}

/* a ^ (b & c) */
static ALWAYS_INLINE vec add_product(vec a, vec b, vec c) {
#if LANES == 8
    return GATE(0x78, a, b, c);
#else
    return a ^ (b & c);
#endif
}

static ALWAYS_INLINE vec next_in_any_rule(const struct circuit *circuit, struct sum before,
                                          struct line own, struct sum after) {
    struct sum ones = add_three(before.ones, after.ones, own.all.ones);
    struct sum twos = add_three(before.twos, after.twos, own.all.twos);
    struct sum middle = add_two(ones.twos, twos.ones), top = add_two(middle.twos, twos.twos);
    vec by_pair[5];
    UNROLLED
    for (size_t pair = 0; pair < 5; pair++) {
        const uint64_t *even = circuit->terms[2 * pair], *odd = circuit->terms[2 * pair + 1];
        by_pair[pair] =
            add_product(add_product(splat(even[0]), own.middle, splat(even[1])), ones.ones,
                        add_product(splat(odd[0]), own.middle, splat(odd[1])));
    }
    vec below_four = add_product(by_pair[0], middle.ones, by_pair[1]);
    vec from_four = add_product(by_pair[2], middle.ones, by_pair[3]);
    return add_product(add_product(below_four, top.ones, from_four), top.twos, by_pair[4]);
}

/* `is_life` is a constant wherever this is inlined. */
static ALWAYS_INLINE vec next_state(const struct circuit *circuit, bool is_life, struct sum before,
                                    struct line own, struct sum after) {
    return is_life ? next_in_life(before, own, after)
                   : next_in_any_rule(circuit, before, own, after);
}

#endif
