/* What dice do to a ship. */
#ifndef BATTLE_RULES_DAMAGE_H
#define BATTLE_RULES_DAMAGE_H

#include "dice.h"
#include "position.h"

enum blow {
    BLOW_MISS,
    BLOW_SHIELD,
    BLOW_HULL,
    /* The critical hits. The last two do an ordinary hit's damage as well. */
    BLOW_COLLAPSE,
    BLOW_PIERCE,
    BLOW_ENGINES,
    BLOW_GUNS,
    BLOWS,
};

struct volley {
    enum side side;
    int dice, rolled; /* rolling stops once the hull is gone */
    enum blow blows[MOST_DICE];
};

/* One ordinary hit. */
static inline enum blow ship_take_hit(struct ship *ship, enum side side) {
    if (ship->shields[side]) {
        ship->shields[side]--;
        return BLOW_SHIELD;
    }
    ship->hull -= ship->hull > 0;
    return BLOW_HULL;
}

struct volley ship_take_volley(struct ship *ship, enum side side, int count,
                               const struct ruleset *rules, struct dice *dice);

/* The chances that a volley does some damage, that some is to the hull, and that it is fatal. */
struct shot_odds {
    double hit, hull, kill;
};

struct shot_odds shot_odds(const struct ruleset *rules, const struct ship *target, enum side side,
                           int dice);

#endif
