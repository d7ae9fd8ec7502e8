/* A vector of LANES 64-bit words, and the few operations that C's operators lack. */
#ifndef KERNEL_VECTOR_H
#define KERNEL_VECTOR_H

#include "base/common.h"

#include <string.h>

#ifdef __AVX512F__
#include <immintrin.h>
#endif

/* Loops over vectors are unrolled in full, so that their arrays live in registers. */
#define UNROLLED _Pragma("GCC unroll 16")

typedef uint64_t vec __attribute__((vector_size(LANES * 8), may_alias));

static ALWAYS_INLINE vec splat(uint64_t word) { return (vec){0} + word; }

/* `a` moved up a lane, with the last lane of `before` in its first; and the reverse. */
#if LANES == 8
#define LANES_UP(before, a) __builtin_shufflevector(before, a, 7, 8, 9, 10, 11, 12, 13, 14)
#define LANES_DOWN(a, after) __builtin_shufflevector(a, after, 1, 2, 3, 4, 5, 6, 7, 8)
#elif LANES == 4
#define LANES_UP(before, a) __builtin_shufflevector(before, a, 3, 4, 5, 6)
#define LANES_DOWN(a, after) __builtin_shufflevector(a, after, 1, 2, 3, 4)
#else
#define LANES_UP(before, a) __builtin_shufflevector(before, a, 1, 2)
#define LANES_DOWN(a, after) __builtin_shufflevector(a, after, 1, 2)
#endif

/* Any function of three inputs: bit 4a + 2b + c of `table` is the result. One instruction on
 * AVX-512; elsewhere it is spelt out, so that the 8-lane code can be tested on any CPU. */
#ifdef __AVX512F__
#define GATE(table, a, b, c)                                                                       \
    ((vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#else
static ALWAYS_INLINE vec spelt_out_gate(unsigned table, vec a, vec b, vec c) {
    vec result = {0};
    for (unsigned inputs = 0; inputs < 8; inputs++)
        if (table >> inputs & 1)
            result |= (inputs & 4 ? a : ~a) & (inputs & 2 ? b : ~b) & (inputs & 1 ? c : ~c);
    return result;
}
#define GATE(table, a, b, c) spelt_out_gate(table, a, b, c)
#endif

/* A kernel's row of 8 lanes is PARTS vectors. In the functions below, `part` says which, and
 * all arguments but the data are constants. Lane numbers run from 0 to 7. */
#define PARTS (8 / LANES)

#ifdef __AVX512F__
/* Masked accesses start before the words that they touch. */
static ALWAYS_INLINE void *lanes_before(const uint64_t *words, unsigned lanes) {
    return (void *)((uintptr_t)words - lanes * sizeof *words); /* NOLINT(*-no-int-to-ptr) */
}
#endif

/* `into`, with lanes `first` to `end` - 1 replaced by consecutive `words`. */
static ALWAYS_INLINE vec load_lanes(vec into, const uint64_t *words, unsigned first, unsigned end,
                                    unsigned part) {
#ifdef __AVX512F__
    (void)part;
    __mmask8 mask = (__mmask8)((1U << end) - (1U << first));
    return (vec)_mm512_mask_loadu_epi64((__m512i)into, mask, lanes_before(words, first));
#else
    if (part * LANES >= first && (part + 1) * LANES <= end) {
        memcpy(&into, words + (part * LANES - first), sizeof into);
        return into;
    }
    UNROLLED
    for (unsigned lane = part * LANES; lane < (part + 1) * LANES; lane++)
        if (lane >= first && lane < end)
            into[lane % LANES] = words[lane - first];
    return into;
#endif
}

static ALWAYS_INLINE void store_lanes(vec from, uint64_t *words, unsigned first, unsigned end,
                                      unsigned part) {
#ifdef __AVX512F__
    (void)part;
    __mmask8 mask = (__mmask8)((1U << end) - (1U << first));
    _mm512_mask_storeu_epi64(lanes_before(words, first), mask, (__m512i)from);
#else
    UNROLLED
    for (unsigned lane = part * LANES; lane < (part + 1) * LANES; lane++)
        if (lane >= first && lane < end)
            words[lane - first] = from[lane % LANES];
#endif
}

/* `count` words of `north`, and then as many of `south` as fill the row. */
static ALWAYS_INLINE vec load_joined(const uint64_t *north, unsigned count, const uint64_t *south,
                                     unsigned part) {
    return load_lanes(load_lanes((vec){0}, north, 0, count, part), south, count, 8, part);
}

#endif
