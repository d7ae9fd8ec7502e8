/* A step as it is acted out, in beats: all the moves together, and then an incident at a time. */
#ifndef BATTLE_SCREEN_SHOW_H
#define BATTLE_SCREEN_SHOW_H

#include "battle/rules/step.h"

/* How far into a beat a blow lands. */
#define SHOW_IMPACT 0.3

struct show {
    struct position position; /* as the beat begins */
    struct incidents incidents;
    int first;       /* the beat's first incident */
    double progress; /* through the beat, from 0 to 1 */
};

/* One past the beat's last incident. */
int show_beat_end(const struct show *show);
double show_beat_seconds(const struct show *show);
void show_next_beat(struct show *show);

static inline bool show_is_over(const struct show *show) {
    return show->first == show->incidents.count;
}

/* How far a die's bolt has flown: 0 as it is fired and 1 as it lands. They follow one another. */
static inline double show_flight(const struct show *show, int die) {
    return show->progress / SHOW_IMPACT - 0.25 * die;
}

/* Whether a ship is still to be seen: one with no hull stays until its wreck has been shown. */
bool show_has_ship(const struct show *show, int seat);

#endif
