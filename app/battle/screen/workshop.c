#include "workshop.h"

#include "cli/messages.h"

#include <string.h>

static void *solve(void *argument) {
    struct workshop *workshop = argument;
    if (tables_solve(workshop->tables, PLAYER_ADMIRAL, workshop->job))
        tables_solve(workshop->tables, PLAYER_CAPTAIN, workshop->job);
    return NULL;
}

static void wait_for(struct workshop *workshop) {
    if (workshop->busy)
        pthread_join(workshop->thread, NULL);
    workshop->busy = false;
}

void workshop_order(struct workshop *workshop, const struct lineup *lineup) {
    struct planets planets = lineup_planets(lineup);
    if (workshop->tables) {
        const struct position *held = &tables_atlas(workshop->tables)->opening;
        if (held->rules == lineup->rules && memcmp(&held->planets, &planets, sizeof planets) == 0)
            return;
    }
    workshop_close(workshop);
    workshop->tables = required(tables_new(lineup->rules, planets));
    workshop->job = required(zoe_job_new());
    /* Without a thread, workshop_finish() does all the work. */
    workshop->busy = pthread_create(&workshop->thread, NULL, solve, workshop) == 0;
}

void workshop_finish(struct workshop *workshop, const struct lineup *lineup) {
    wait_for(workshop);
    for (int seat = 0; seat < lineup->count; seat++)
        tables_solve(workshop->tables, lineup->players[seat], NULL);
}

void workshop_close(struct workshop *workshop) {
    if (workshop->job)
        zoe_job_stop(workshop->job);
    wait_for(workshop);
    tables_free(workshop->tables);
    zoe_job_free(workshop->job);
    *workshop = (struct workshop){0};
}
