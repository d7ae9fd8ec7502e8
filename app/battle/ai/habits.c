#include "habits.h"

#include "cadet.h"

#include <math.h>

/* A habit gains credit while it gives the orders seen a better chance than this. */
#define PAR 0.15F
#define SLIP_CHANCE 0.05F /* of an order that the habit does not explain */
#define MEMORY 0.9F       /* the share of the evidence that lasts each turn */
#define DOUBT 3.0F        /* the evidence at which a habit is half believed */
#define MOST_TRUST 0.7F
/* Some trust is always given: between perfect players, neither would ever close in. */
#define LEAST_TRUST 0.04F
/* A lull that is longer than the opening approach is a stand-off, and someone has to end it. */
#define APPROACH_TURNS 5
#define IMPATIENCE 0.01F

enum { FATAL_DICE = 1000 };

/* Dice dealt less taken, added up over the rival's orders. */
static int margin(const struct atlas *atlas, const struct ship *ship, int order,
                  const struct ship *rival, helm_set replies) {
    int own = pose_index(ship->pose), end = atlas->next[own][order];
    if (end == POSE_LOST)
        return -FATAL_DICE;
    const uint16_t *rival_ends = atlas->next[pose_index(rival->pose)];
    int dealt = 0, taken = 0;
    FOR_HELM (reply, replies) {
        dealt += atlas->exchange[end][rival_ends[reply]].dealt;
        taken += atlas->exchange[end][rival_ends[reply]].taken;
    }
    int total = (ship->fault == GUN_FAULT ? 0 : dealt) - (rival->fault == GUN_FAULT ? 0 : taken);
    if (atlas->crashes[own][order])
        total -= atlas->crashes[own][order] * COLLISION_DICE * __builtin_popcount(replies);
    return total;
}

/* The orders with the best margin, and of those the ones that end nearest to the rival. */
static helm_set grasping_orders(const struct atlas *atlas, const struct ship *ship,
                                const struct ship *rival, helm_set replies) {
    enum { BEYOND_ANY_DISTANCE = 256 };
    int own = pose_index(ship->pose), most = INT32_MIN;
    helm_set best = 0;
    helm_set orders = atlas->opening.rules->collisions ? HELM_DISTINCT : atlas->clear[own];
    FOR_HELM (order, orders & helm_allowed(ship)) {
        int score = margin(atlas, ship, order, rival, replies) * BEYOND_ANY_DISTANCE -
                    squared_distance(indexed_pose(atlas->next[own][order]).at, rival->pose.at);
        if (score >= most)
            best = (helm_set)((score == most ? best : 0) | 1 << order);
        most = score > most ? score : most;
    }
    return best;
}

helm_set habit_orders(const struct atlas *atlas, enum habit habit, const struct ship *ship,
                      const struct ship *rival) {
    if (habit == HABIT_SITTER)
        return 1 << HELM_HOLD;
    if (habit != HABIT_CADET)
        return grasping_orders(atlas, ship, rival,
                               habit == HABIT_GREEDY ? helm_allowed(rival) : 1 << HELM_HOLD);
    int order = cadet_look_up(atlas->opening.rules, offset_from(ship->pose, rival->pose.at));
    return (helm_set)(1 << (ship->fault == ENGINE_FAULT ? HELM_HOLD : order));
}

void habits_observe(struct reputation seats[MOST_SHIPS], const struct atlas *atlas,
                    const struct position *position, struct orders orders) {
    for (int seat = 0; seat < position->ship_count; seat++) {
        const struct ship *ship = &position->ships[seat];
        if (!ship->hull)
            continue;
        const struct ship *rival = &position->ships[nearest_rival(position, seat)];
        bool engaged =
            dice_against(ship->pose, rival->pose.at) || dice_against(rival->pose, ship->pose.at);
        seats[seat].lull = engaged ? 0 : seats[seat].lull + 1;
        for (enum habit habit = 0; habit < HABITS; habit++) {
            struct per_order foretold = evenly(habit_orders(atlas, habit, ship, rival));
            float chance = SLIP_CHANCE + foretold.of[helm_distinct(orders.of[seat])];
            float *evidence = &seats[seat].evidence[habit];
            *evidence = fmaxf(0, *evidence * MEMORY + logf(chance / PAR));
        }
    }
}

struct trust habits_trust(const struct reputation *reputation) {
    struct trust trust = {.impatience =
                              IMPATIENCE * fmaxf(0, (float)(reputation->lull - APPROACH_TURNS))};
    float total = 1;
    for (enum habit habit = 0; habit < HABITS; habit++)
        total += trust.in[habit] = expf(reputation->evidence[habit] - DOUBT);
    for (enum habit habit = 0; habit < HABITS; habit++)
        trust.in[habit] = LEAST_TRUST + MOST_TRUST * trust.in[habit] / total;
    return trust;
}
