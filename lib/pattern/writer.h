/* Adding to a tree in bulk, with the cache misses overlapped, from one thread or from several.
 *
 * Each thread has a writer, which is allotted ranges of blank entries. While several are at work,
 * nothing but these calls may change the tree unless their crew is halted. */
#ifndef PATTERN_WRITER_H
#define PATTERN_WRITER_H

#include "pattern/tree.h"

#define MAX_BULK 576

struct index_range {
    uint32_t next, end;
};

struct allotment {
    struct index_range now, later;
};

/* A collection voids its allotments, which must then be zeroed. */
struct writer {
    struct tree *tree;
    bool is_shared; /* other writers are at work */
    struct allotment nodes, leaves;
};

static inline size_t allotment_size(const struct allotment *allotment) {
    return allotment->now.end - allotment->now.next + allotment->later.end - allotment->later.next;
}
static inline bool writer_has_room(const struct writer *writer, size_t nodes, size_t leaves) {
    return allotment_size(&writer->nodes) >= nodes && allotment_size(&writer->leaves) >= leaves;
}

/* Gets the writer room for that many, out of what the tree has reserved. False if that is too
 * little. Only one thread at a time may call this. */
bool writer_take_room(struct writer *writer, size_t nodes, size_t leaves);

/* Like tree_join and tree_leaf. The writer must have room for all. */
void writer_join(struct writer *writer, const struct quad *quads, size_t count, node_id *out);
void writer_leaves(struct writer *writer, const void *cells, size_t count, node_id *out);

#endif
