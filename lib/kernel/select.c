/* Picks the kernels for a CPU and the circuit for a rule. Built without wide instructions. */
#include "kernel/kernels.h"

extern const struct kernels kernels_baseline, kernels_avx2, kernels_avx512;

const struct kernels *kernels_for(enum instruction_set set) {
#if defined(__x86_64__)
    if (set == ISA_AVX512)
        return &kernels_avx512;
    if (set == ISA_AVX2)
        return &kernels_avx2;
#endif
    (void)set; /* NEON is part of aarch64's baseline */
    return &kernels_baseline;
}

struct circuit circuit_for(struct transitions transitions) {
    struct circuit circuit = {.is_life = transitions_are_life(transitions)};
    /* By the total of all nine cells, so a live cell's counts are one higher. */
    unsigned if_dead = transitions.birth, if_alive = (unsigned)transitions.survival << 1;
    for (unsigned term = 0; term < COUNT_OF(circuit.terms); term++) {
        /* A term's coefficient is the XOR of the outcomes for each subset of its bits. */
        for (unsigned total = 0; total <= term; total++) {
            if ((total & term) == total) {
                circuit.terms[term][0] ^= -(uint64_t)(if_dead >> total & 1);
                circuit.terms[term][1] ^= -(uint64_t)((if_dead ^ if_alive) >> total & 1);
            }
        }
    }
    return circuit;
}
