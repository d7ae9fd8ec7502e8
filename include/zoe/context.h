/* The resources that patterns and worlds share: one memory budget, threads, the CPU and a GPU. */
#ifndef ZOE_CONTEXT_H
#define ZOE_CONTEXT_H

#include <zoe/status.h>

#define ZOE_MAX_THREADS 256

/* Threads may share a context. It must outlive everything made with it. */
typedef struct zoe_context zoe_context;

/* Zero in any field asks for the default. */
typedef struct {
    size_t max_memory;           /* bytes; 3/4 of the machine or cgroup, less under rlimits */
    unsigned threads;            /* the cores available */
    const char *instruction_set; /* "baseline", "avx2", "avx512" or "neon"; the CPU's widest */
} zoe_settings;

/* The caller owns *out. `settings` may be NULL. */
ZOE_API zoe_status zoe_context_new(const zoe_settings *settings, zoe_context **out, zoe_error *err);
ZOE_API void zoe_context_free(zoe_context *ctx);

ZOE_API unsigned zoe_context_threads(const zoe_context *ctx);
/* From 1 to ZOE_MAX_THREADS, for worlds made later. No other thread may be using the context. */
ZOE_API void zoe_context_set_threads(zoe_context *ctx, unsigned threads);
ZOE_API const char *zoe_context_instruction_set(const zoe_context *ctx);
ZOE_API size_t zoe_context_max_memory(const zoe_context *ctx);
/* Affects later allocations only. 0 asks for the default. */
ZOE_API void zoe_context_set_max_memory(zoe_context *ctx, size_t bytes);

/* Searches and large finite grids can use an NVIDIA GPU. Results never depend on it. If there is
 * none, or it fails, the processor does the work. */
typedef enum {
    ZOE_GPU_AUTO, /* the default: for work that is long enough to gain by it */
    ZOE_GPU_NEVER,
    ZOE_GPU_ALWAYS, /* for all work that it can do */
} zoe_gpu_use;

/* No other thread may be using the context. */
ZOE_API void zoe_context_set_gpu(zoe_context *ctx, zoe_gpu_use use);
/* The GPU's name once results have come from it, and NULL until then. Borrowed from the context. */
ZOE_API const char *zoe_context_gpu(const zoe_context *ctx);
/* True just once, after the GPU has failed, or could not be used in spite of ZOE_GPU_ALWAYS. Any
 * thread may ask. */
ZOE_API bool zoe_context_gpu_failed(zoe_context *ctx, zoe_error *cause);

ZOE_API const char *zoe_version(void);

#endif
