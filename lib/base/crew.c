#include "base/crew.h"

#include "base/memory.h"

static bool do_a_chore(struct crew *crew) {
    size_t left = crew->chores_left;
    if (!left || !atomic_compare_exchange_strong(&crew->chores_left, &left, left - 1))
        return left != 0;
    crew->chore(crew->chore_shared, left, 0);
    crew->chores_done++;
    return true;
}

void crew_foresee(struct crew *crew, void *page) {
    crew->fresh_pages[(uintptr_t)page / HUGE_PAGE % FRESH_PAGES] = page;
}

bool crew_assist(struct crew *crew) {
    if (do_a_chore(crew))
        return true;
    for (size_t i = 0; i < FRESH_PAGES; i++) {
        char *page = crew->fresh_pages[i] ? atomic_exchange(&crew->fresh_pages[i], NULL) : NULL;
        if (page) {
            memory_fault_in(page);
            return true;
        }
    }
    return false;
}

void crew_stand_still(struct crew *crew) {
    while (crew->halted) {
        crew->moving--;
        for (unsigned spins = 1; crew->halted; spins++)
            if (!do_a_chore(crew))
                pause_briefly(spins);
        crew->moving++;
    }
}

void crew_join(struct crew *crew) {
    crew->moving++;
    crew_stand_still(crew);
}

void crew_leave(struct crew *crew) { crew->moving--; }

bool crew_halt(struct crew *crew) {
    if (atomic_exchange(&crew->halted, true)) {
        crew_stand_still(crew);
        return false;
    }
    for (unsigned spins = 1; crew->moving > 1; spins++)
        pause_briefly(spins);
    return true;
}

void crew_resume(struct crew *crew) { crew->halted = false; }

void crew_share(struct crew *crew, size_t count, pool_task *chore, void *shared) {
    if (!crew || count < 2) {
        for (size_t index = 0; index < count; index++)
            chore(shared, index, 0);
        return;
    }
    crew->chore = chore;
    crew->chore_shared = shared;
    /* The first is the caller's, so that it need not wait to learn that it has one. */
    atomic_store_explicit(&crew->chores_left, count - 1, memory_order_release);
    chore(shared, 0, 0);
    crew->chores_given += count - 1;
    for (unsigned spins = 1; crew->chores_done < crew->chores_given; spins++)
        if (!do_a_chore(crew))
            pause_briefly(spins);
}
