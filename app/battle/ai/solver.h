/* Value iteration over every pair of poses in a duel. Damage is left out, and values are in dice:
 * those to be dealt less those to be taken, with later ones counting for less. */
#ifndef BATTLE_AI_SOLVER_H
#define BATTLE_AI_SOLVER_H

#include "atlas.h"

#include <zoe/job.h>

/* By own pose and the rival's, before they move. */
struct pose_values {
    float of[POSES][POSES];
};

/* The chance, in 255ths, of each order from a rival in the second pose. */
struct pose_forecast {
    uint8_t of[POSES][POSES][LANES];
};

struct pose_orders {
    uint8_t of[POSES][POSES];
};

struct outlook {
    int sweeps;
    float discount; /* for each turn */
    float zeal;     /* what a die dealt is worth beyond a die taken */
};

/* Both return false if the job stopped them. */

/* The values when both ships play perfectly, by Shapley's iteration. `zeal` must be 0. */
bool solve_equilibrium(const struct atlas *atlas, struct outlook outlook, const zoe_job *job,
                       struct pose_values *out);
/* The values, and unless NULL the orders, of the best reply to a rival that is foreseen. */
bool solve_best_reply(const struct atlas *atlas, struct outlook outlook,
                      const struct pose_forecast *rival, const zoe_job *job,
                      struct pose_values *out, struct pose_orders *orders);

void forecast_set(struct pose_forecast *forecast, int own, int rival,
                  const struct per_order *chance);

#endif
