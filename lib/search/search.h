/* What a search's threads share. */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include "search/worker.h"

#include <pthread.h>

struct zoe_search {
    zoe_context *ctx;
    zoe_job *job;
    const zoe_rule *rule; /* the haul's */
    struct symmetry symmetry;
    const char *root;
    uint64_t first, end; /* of the soups that this run is to do */
    double start_time;
    unsigned thread_count;
    pthread_t threads[ZOE_MAX_THREADS];
    atomic_bool cancelled;

    pthread_mutex_t lock;          /* guards the rest */
    pthread_cond_t ended, changed; /* the second, for threads that wait for each other */
    unsigned running;
    uint64_t next;
    struct batch *returned; /* taken before `next`, but not done after all; in order */
    struct feeder *feeder;  /* NULL until a GPU is wanted */
    zoe_haul *haul;
    struct batch *waiting;        /* finished out of turn; in order */
    struct contenders contenders; /* for the longest lifespan */
    size_t finds_told;
    bool is_torn; /* memory ran out while the haul was changing, so it is no longer true */
    zoe_status status;
    zoe_error err;
};

/* These need the lock. */

/* The first failure cancels the search. */
void search_note(zoe_search *search, zoe_status status, const zoe_error *err);
/* The first soups that no thread has had, up to `most`. NULL if there are none, or no memory. */
struct batch *search_take_batch(zoe_search *search, uint64_t most);
/* Both take the batch over: one that is done, and one whose soups the processor will have to do. */
void search_hand_in(zoe_search *search, struct batch *batch);
void search_return_batch(zoe_search *search, struct batch *batch);

#endif
