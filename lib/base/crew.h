/* Threads at work on one structure. Any member may need all the others to stand still, and may
 * hand chores to those who do, and to assistants, who touch the structure only through chores. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include "base/common.h"
#include "base/pool.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>

#define FRESH_PAGES 8

/* All zeros has no members. */
struct crew {
    alignas(CACHE_LINE) atomic_bool halted;
    alignas(CACHE_LINE) atomic_uint moving;
    size_t chores_given;
    alignas(CACHE_LINE) atomic_size_t chores_left;
    pool_task *chore;
    void *chore_shared;
    alignas(CACHE_LINE) atomic_size_t chores_done;
    alignas(CACHE_LINE) _Atomic(char *) fresh_pages[FRESH_PAGES];
};

void crew_join(struct crew *crew);
void crew_leave(struct crew *crew);

void crew_stand_still(struct crew *crew);
/* Members call this often, wherever the structure may change under them. */
static inline void crew_yield(struct crew *crew) {
    if (atomic_load_explicit(&crew->halted, memory_order_relaxed))
        crew_stand_still(crew);
}

/* Waits until all others stand still. False if another member asked first, and has had its turn. */
bool crew_halt(struct crew *crew);
void crew_resume(struct crew *crew);

/* Runs tasks 0 to count - 1, with whatever help there is. One member at a time may call this.
 * `crew` may be NULL. */
void crew_share(struct crew *crew, size_t count, pool_task *chore, void *shared);

/* Asks whoever is idle to fault in the huge page that starts there, before a member needs it. */
void crew_foresee(struct crew *crew, void *page);
/* Does a chore or faults a page in. False if there was neither. */
bool crew_assist(struct crew *crew);

/* For a few instructions' work. All zeros is unlocked. */
static inline void spin_lock(atomic_bool *lock) {
    for (unsigned spins = 1; atomic_exchange_explicit(lock, true, memory_order_acquire); spins++)
        pause_briefly(spins);
}
static inline void spin_unlock(atomic_bool *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}

#endif
