#include "gpu/programs.h"

#include <stddef.h>

#ifdef PTX_FOLDER

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" PTX_FOLDER "/" file "\"\n"               \
            ".byte 0\n.popsection");                                                               \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT(*-parentheses) */

EMBED(grid_ptx, "grid.ptx");
EMBED(soups_ptx, "soups.ptx");

const char *gpu_program_text(enum gpu_program program) {
    return program == GRID_PROGRAM ? grid_ptx : soups_ptx;
}

#else

const char *gpu_program_text(enum gpu_program program) {
    (void)program;
    return NULL;
}

#endif
