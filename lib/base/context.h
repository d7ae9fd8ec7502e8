#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/machine.h"

#include <pthread.h>
#include <stdatomic.h>
#include <zoe/context.h>

enum gpu_state { GPU_UNTRIED, GPU_STARTED, GPU_GONE };

struct zoe_context {
    atomic_size_t memory_limit, memory_used;
    unsigned threads;
    enum instruction_set instruction_set;

    zoe_gpu_use gpu_use;
    _Atomic enum gpu_state gpu_state;
    pthread_mutex_t gpu_lock; /* held while lib/gpu/ fills in the next three */
    struct gpu *gpu;
    void (*close_gpu)(struct gpu *gpu);
    char gpu_name[80];
    atomic_bool has_used_gpu, has_gpu_news;
    zoe_error gpu_news;
};

/* The GPU is not to be used again. The first reason given is kept for zoe_context_gpu_failed. */
void context_lose_gpu(zoe_context *ctx, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
