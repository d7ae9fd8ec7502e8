#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/common.h"
#include "base/machine.h"

#include <pthread.h>
#include <stdatomic.h>
#include <zoe/context.h>

/* Small buffers come and go so often that threads would queue for one count of them. So what they
 * give back stays counted as used for a while, and is kept in one of these for the same thread. */
#define MEMORY_CREDITS 61
struct memory_credit {
    atomic_size_t bytes;
    char gap[CACHE_LINE - sizeof(size_t)];
};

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
    atomic_bool has_used_gpu, has_had_gpu_news, has_gpu_news;
    zoe_error gpu_news;

    struct memory_credit credits[MEMORY_CREDITS];
};

/* Keeps the first such news for zoe_context_gpu_failed. */
void context_tell_of_gpu(zoe_context *ctx, zoe_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
