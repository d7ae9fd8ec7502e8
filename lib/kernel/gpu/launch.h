/* Every kernel is launched as some number of blocks, each of this many threads. */
#ifndef KERNEL_GPU_LAUNCH_H
#define KERNEL_GPU_LAUNCH_H

#define BLOCK_THREADS 128

#endif
