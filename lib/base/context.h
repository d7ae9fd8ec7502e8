#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/machine.h"

#include <stdatomic.h>
#include <zoe/context.h>

struct zoe_context {
    atomic_size_t memory_limit, memory_used;
    unsigned threads;
    enum instruction_set instruction_set;
};

#endif
