/* Solves the tables on a thread of its own, while the player is still looking at the set-up. */
#ifndef BATTLE_SCREEN_WORKSHOP_H
#define BATTLE_SCREEN_WORKSHOP_H

#include "battle/match/match.h"

#include <pthread.h>

/* All zero at first. */
struct workshop {
    struct tables *tables;
    zoe_job *job;
    pthread_t thread;
    bool busy;
};

/* Starts on the line-up's rules and planets, unless those are in hand. Earlier tables are freed. */
void workshop_order(struct workshop *workshop, const struct lineup *lineup);
/* Waits until the tables serve the line-up's players, and hints. */
void workshop_finish(struct workshop *workshop, const struct lineup *lineup);
void workshop_close(struct workshop *workshop);

#endif
