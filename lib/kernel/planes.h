/* A block in any rule that looks up a 3x3 square, as a plane for each bit of the state. */
#ifndef KERNEL_PLANES_H
#define KERNEL_PLANES_H

#include "kernel/super.h"

/* Whether run_by_counts is all that it takes, so that the block can stay in registers. */
static ALWAYS_INLINE bool is_one_circuit(const struct recipe *recipe) {
    return recipe->planes == 1 && !recipe->alternates && recipe->circuits[0].by_counts;
}

/* The planes are a counter. It goes up in every cell but those that stay dead or stay alive. */
static ALWAYS_INLINE void run_generations(const struct recipe *recipe, struct block *planes,
                                          unsigned count, struct steps steps) {
    struct block on = planes[0];
    vec limit[MAX_PLANES];
    for (unsigned plane = 0; plane < count; plane++)
        limit[plane] = splat(-(uint64_t)(recipe->states >> plane & 1));
    for (unsigned plane = 1; plane < count; plane++)
        for (size_t i = 0; i < BLOCK_VECTORS; i++)
            VECTOR_AT(on, i) &= ~VECTOR_AT(planes[plane], i);
    for (unsigned age = 0; age < steps.count; age++) {
        run_block(&recipe->circuits[(steps.from_odd + age) % 2], &on, 1);
        UNROLLED
        for (size_t i = 0; i < BLOCK_VECTORS; i++) {
            vec next[MAX_PLANES], dying = {0}, below_limit = {0};
            for (unsigned plane = 1; plane < count; plane++)
                dying |= VECTOR_AT(planes[plane], i);
            vec carry = dying | (VECTOR_AT(on, i) ^ VECTOR_AT(planes[0], i));
            VECTOR_AT(on, i) &= ~dying;
            for (unsigned plane = 0; plane < count; plane++) {
                next[plane] = VECTOR_AT(planes[plane], i) ^ carry;
                carry &= VECTOR_AT(planes[plane], i);
                below_limit |= next[plane] ^ limit[plane];
            }
            for (unsigned plane = 0; plane < count; plane++)
                VECTOR_AT(planes[plane], i) = next[plane] & below_limit;
        }
    }
}

static bool has_only_two_states(const struct recipe *recipe, const struct block *planes) {
    bool empty = true;
    for (unsigned plane = 1; plane < recipe->planes && empty; plane++)
        empty = block_is_empty(&planes[plane]);
    return empty;
}

static void run_planes(const struct recipe *recipe, struct block *planes, struct steps steps) {
    if (recipe->family == FAMILY_SUPER) {
        run_super(recipe, planes, steps.count);
    } else if (recipe->family == FAMILY_GENERATIONS && recipe->planes == 2) {
        run_generations(recipe, planes, 2, steps);
    } else if (recipe->family == FAMILY_GENERATIONS && recipe->planes > 2) {
        run_generations(recipe, planes, recipe->planes, steps);
    } else if (!recipe->alternates && has_only_two_states(recipe, planes)) {
        run_block(recipe->circuits, planes, steps.count);
    } else {
        for (unsigned age = 0; age < steps.count; age++) {
            const struct circuit *circuit = &recipe->circuits[(steps.from_odd + age) % 2];
            if (recipe->family == FAMILY_INVESTIGATOR)
                step_investigator(recipe, circuit, planes);
            else
                run_block(circuit, planes, 1);
        }
    }
}

#endif
