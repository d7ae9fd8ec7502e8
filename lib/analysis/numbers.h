/* Arithmetic on periods, and sets that can be joined. */
#ifndef ANALYSIS_NUMBERS_H
#define ANALYSIS_NUMBERS_H

#include "base/common.h"

/* `a` is positive, and so is the result. */
static inline int64_t greatest_divisor(int64_t a, int64_t b) {
    return b ? greatest_divisor(b < 0 ? -b : b, a % b) : MAX(a, 1);
}

/* INT64_MAX if it is too large. */
static inline int64_t least_multiple(int64_t a, int64_t b) {
    int64_t multiple = 0;
    return __builtin_mul_overflow(a / greatest_divisor(a, b), b, &multiple) ? INT64_MAX : multiple;
}

/* Takes the least prime factor out of `rest`, which is above 1. */
static inline int64_t take_prime(int64_t *rest) {
    int64_t prime = 2;
    while (*rest % prime)
        prime = prime > *rest / prime ? *rest : prime + 1;
    *rest /= prime;
    return prime;
}

/* Union-find. A set is known by its least member. */
static inline uint32_t set_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline uint32_t join_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_of(parents, a);
    b = set_of(parents, b);
    return parents[MAX(a, b)] = MIN(a, b);
}

#endif
