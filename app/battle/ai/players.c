#include "players.h"

#include "admiral.h"
#include "cadet.h"
#include "captain.h"
#include "gunnery.h"

#include <strings.h>

/* Pages that no player needs are never touched. */
struct tables {
    bool solved[PLAYERS];
    struct atlas atlas;
    struct captain captain;
    struct admiral admiral;
    struct pose_orders nemesis;
    struct pose_forecast forecast; /* these two are used only while solving */
    struct pose_values values;
};

const char *player_name(enum player player) {
    static const char *const names[PLAYERS] = {"human",  "cadet",  "captain", "admiral",
                                               "random", "greedy", "nemesis"};
    return names[player];
}

enum player player_named(const char *name) {
    enum player player = 0;
    while (player < PLAYERS && strcasecmp(name, player_name(player)) != 0)
        player++;
    return player;
}

struct tables *tables_new(const struct ruleset *rules, struct planets planets) {
    struct tables *tables = calloc(1, sizeof *tables);
    if (tables)
        atlas_fill(&tables->atlas, rules, planets);
    return tables;
}

void tables_free(struct tables *tables) { free(tables); }

const struct atlas *tables_atlas(const struct tables *tables) { return &tables->atlas; }

/* It knows the admiral's mix for every pair of poses, between ships that are undamaged. */
static bool solve_nemesis(struct tables *tables, const zoe_job *job) {
    const struct atlas *atlas = &tables->atlas;
    const struct reputation unknown[MOST_SHIPS] = {0};
    struct position duel = atlas->opening;
    for (int own = 0; own < POSES; own++) {
        if (zoe_job_check(job, NULL) != ZOE_OK)
            return false;
        for (int rival = 0; atlas->clear[own] && rival < POSES; rival++) {
            if (!atlas->clear[rival])
                continue;
            duel.ships[0].pose = indexed_pose(own);
            duel.ships[1].pose = indexed_pose(rival);
            struct plan plan = admiral_plan(&tables->admiral, atlas, &duel, unknown, 1);
            forecast_set(&tables->forecast, own, rival, &plan.chance);
        }
    }
    return solve_best_reply(atlas, (struct outlook){.sweeps = 40, .discount = 0.9F},
                            &tables->forecast, job, &tables->values, &tables->nemesis);
}

bool tables_solve(struct tables *tables, enum player player, const zoe_job *job) {
    if (tables->solved[player])
        return true;
    switch (player) {
    case PLAYER_HUMAN:
        return tables_solve(tables, PLAYER_ADMIRAL, job);
    case PLAYER_CAPTAIN:
        captain_solve(&tables->captain);
        return tables->solved[player] = true;
    case PLAYER_ADMIRAL:
        return tables->solved[player] =
                   admiral_solve(&tables->admiral, &tables->atlas, &tables->forecast, job);
    case PLAYER_NEMESIS:
        return tables->solved[player] =
                   tables_solve(tables, PLAYER_ADMIRAL, job) && solve_nemesis(tables, job);
    default:
        return true;
    }
}

static helm_set yardstick_orders(enum player player, const struct tables *tables,
                                 const struct ship *ship, const struct ship *rival) {
    if (player == PLAYER_RANDOM)
        return helm_allowed(ship);
    if (player == PLAYER_NEMESIS) {
        int order = tables->nemesis.of[pose_index(ship->pose)][pose_index(rival->pose)];
        if (helm_has(helm_allowed(ship), order))
            return (helm_set)(1 << order);
    }
    return habit_orders(&tables->atlas, HABIT_GREEDY, ship, rival);
}

struct plan player_plan(enum player player, const struct tables *tables,
                        const struct position *position, const struct reputation seats[MOST_SHIPS],
                        int seat) {
    if (player == PLAYER_CADET)
        return cadet_plan(position, seat);
    if (player == PLAYER_CAPTAIN)
        return captain_plan(&tables->captain, &tables->atlas, position, seat);
    if (player == PLAYER_ADMIRAL || player == PLAYER_HUMAN)
        return admiral_plan(&tables->admiral, &tables->atlas, position, seats, seat);
    int rival = nearest_rival(position, seat);
    return (struct plan){
        evenly(yardstick_orders(player, tables, &position->ships[seat], &position->ships[rival])),
        rival};
}

int player_aim(enum player player, const struct position *position, int seat) {
    if (position->ships[seat].fault == GUN_FAULT)
        return NO_ORDER;
    return player == PLAYER_CADET ? cadet_aim(position, seat) : best_target(position, seat);
}

int plan_draw(const struct plan *plan, struct dice dice) {
    float mark = (float)(dice_word(&dice) >> 8) * 0x1p-24F;
    for (int order = 0; order < HELM_ORDERS; order++)
        if ((mark -= plan->chance.of[order]) < 0)
            return order;
    return best_order(&plan->chance, HELM_ALL); /* rounding left the sum just short of 1 */
}
