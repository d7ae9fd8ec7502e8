/* The GPU's kernels, as PTX: a text that the driver compiles for whichever GPU there is. */
#ifndef GPU_PROGRAMS_H
#define GPU_PROGRAMS_H

enum gpu_program { GRID_PROGRAM, SOUP_PROGRAM, GPU_PROGRAMS };

/* NULL if zoe was built without them. */
const char *gpu_program_text(enum gpu_program program);

#endif
