#include "admiral.h"

#include "gunnery.h"
#include "matrix.h"

#include <math.h>

static const struct outlook perfect_outlook = {.sweeps = 6, .discount = 0.9F};
static const struct outlook habit_outlook = {.sweeps = 10, .discount = 0.8F, .zeal = 0.2F};

/* What a die in the tables is worth in stamina. */
#define PERFECT_WEIGHT 0.45F
#define HABIT_WEIGHT 0.17F
/* How much of a duel's outcome is luck, for each point of stamina in it. */
#define LUCK 3.0F
/* The weight of each other rival, beside the nearest. */
#define BYSTANDER_WEIGHT 0.3F

bool admiral_solve(struct admiral *admiral, const struct atlas *atlas,
                   struct pose_forecast *scratch, const zoe_job *job) {
    for (enum habit habit = 0; habit < HABITS; habit++) {
        for (int own = 0; own < POSES; own++)
            for (int rival = 0; atlas->clear[own] && rival < POSES; rival++) {
                if (!atlas->clear[rival])
                    continue;
                struct per_order chance =
                    evenly(habit_orders(atlas, habit, &(struct ship){indexed_pose(rival)},
                                        &(struct ship){indexed_pose(own)}));
                forecast_set(scratch, own, rival, &chance);
            }
        if (!solve_best_reply(atlas, habit_outlook, scratch, job, &admiral->against[habit], NULL))
            return false;
    }
    return solve_equilibrium(atlas, perfect_outlook, job, &admiral->perfect);
}

/* One ship of a duel, and what each volley that it might take would leave of it. */
struct duellist {
    const struct ship *ship;
    const uint16_t *ends;
    struct aftermath after[SIDES][MOST_DICE + 1];
};

struct duel {
    const struct atlas *atlas;
    struct duellist own, rival;
    helm_set orders;
};

static void size_up(const struct atlas *atlas, const struct ship *ship, struct duellist *out) {
    out->ship = ship;
    out->ends = atlas->next[pose_index(ship->pose)];
    for (enum side side = 0; side < SIDES; side++)
        for (int dice = 0; dice <= MOST_DICE; dice++)
            out->after[side][dice] = aftermath_of(atlas->opening.rules, ship, side, dice);
}

static struct aftermath under_fire(const struct duellist *target, const struct duellist *gunner,
                                   struct exchange exchange) {
    bool silent = gunner->ship->fault == GUN_FAULT && !exchange.rammed;
    return target->after[exchange.side][silent ? 0 : exchange.dealt];
}

/* For each order, the chance of winning less that of losing, if the rival gives `reply`. */
static struct per_order prospects(const struct duel *duel, int reply,
                                  const struct pose_values *future, float weight) {
    struct per_order gain = {{0}};
    int there = duel->rival.ends[reply];
    if (there == POSE_LOST)
        return gain; /* no order does better than another */
    FOR_HELM (order, duel->orders) {
        int here = duel->own.ends[order];
        struct aftermath own =
            under_fire(&duel->own, &duel->rival, duel->atlas->exchange[there][here]);
        struct aftermath rival =
            under_fire(&duel->rival, &duel->own, duel->atlas->exchange[here][there]);
        float lead = own.stamina - rival.stamina + weight * future->of[here][there];
        float edge = lead / sqrtf(lead * lead + LUCK * (own.stamina + rival.stamina));
        gain.of[order] = own.survival - rival.survival + own.survival * rival.survival * edge;
    }
    return gain;
}

static void add_scaled(struct per_order *sum, float factor, struct per_order term) {
    for (int i = 0; i < LANES; i++)
        sum->of[i] += factor * term.of[i];
}

/* Fills in a row for each of the rival's sensible orders, and returns how many. The rival is taken
 * to follow each habit as often as that is trusted, and otherwise to pick the row. */
static int duel_matrix(const struct admiral *admiral, const struct atlas *atlas,
                       const struct ship *ship, const struct ship *rival, struct trust trust,
                       struct per_order rows[HELM_ORDERS]) {
    struct duel duel = {atlas, .orders = atlas_choices(atlas, ship)};
    size_up(atlas, ship, &duel.own);
    size_up(atlas, rival, &duel.rival);
    struct per_order foreseen = {{0}};
    float distrust = 1;
    for (enum habit habit = 0; habit < HABITS; habit++) {
        helm_set replies = habit_orders(atlas, habit, rival, ship);
        FOR_HELM (reply, replies)
            add_scaled(&foreseen, trust.in[habit] / (float)__builtin_popcount(replies),
                       prospects(&duel, reply, &admiral->against[habit], HABIT_WEIGHT));
        distrust -= trust.in[habit];
    }
    const struct pose_values *attack = &admiral->against[HABIT_SITTER];
    FOR_HELM (order, duel.orders)
        foreseen.of[order] +=
            trust.impatience * attack->of[duel.own.ends[order]][pose_index(rival->pose)];
    int count = 0;
    FOR_HELM (reply, atlas_choices(atlas, rival)) {
        rows[count] = foreseen;
        add_scaled(&rows[count++], distrust,
                   prospects(&duel, reply, &admiral->perfect, PERFECT_WEIGHT));
    }
    return count;
}

struct plan admiral_plan(const struct admiral *admiral, const struct atlas *atlas,
                         const struct position *position, const struct reputation seats[MOST_SHIPS],
                         int seat) {
    const struct ship *ships = position->ships;
    struct plan plan = {.rival = nearest_rival(position, seat)};
    struct per_order rows[HELM_ORDERS], bystanders = {{0}};
    /* The game is against the nearest rival. Each other one adds its average to every row. */
    for (int other = 0; other < position->ship_count; other++) {
        if (other == plan.rival || !is_rival(position, seat, other))
            continue;
        int count = duel_matrix(admiral, atlas, &ships[seat], &ships[other],
                                habits_trust(&seats[other]), rows);
        for (int row = 0; row < count; row++)
            add_scaled(&bystanders, BYSTANDER_WEIGHT / (float)count, rows[row]);
    }
    struct matrix game = {atlas_choices(atlas, &ships[seat])};
    game.replies = duel_matrix(admiral, atlas, &ships[seat], &ships[plan.rival],
                               habits_trust(&seats[plan.rival]), rows);
    for (int row = 0; row < game.replies; row++) {
        add_scaled(&rows[row], 1, bystanders);
        game.gain[row] = &rows[row];
    }
    matrix_solve(&game, 0, &plan.chance);
    return plan;
}
