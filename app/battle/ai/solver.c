/* A sweep takes one own pose at a time. It first lays out what each order would gain against each
 * pose that the rival may end in. That fits the first-level cache, and any pair's matrix is then
 * just some of its rows, one vector each, with nothing to gather. */
#include "solver.h"

#include "matrix.h"

#include <string.h>

#define TOLERANCE 0.02F
#define RIVAL_LOST_DICE 12.0F
#define CERTAIN 255

struct gains {
    struct per_order against[POSES + 1];
};

static void lay_out_gains(const struct atlas *atlas, struct outlook outlook,
                          const struct pose_values *values, int own, struct gains *out) {
    FOR_HELM (order, atlas->clear[own]) {
        int end = atlas->next[own][order];
        float gain[POSES];
        for (int rival = 0; rival < POSES; rival++) {
            const struct exchange *dice = &atlas->exchange[end][rival];
            gain[rival] = (1 + outlook.zeal) * (float)dice->dealt - (float)dice->taken +
                          outlook.discount * values->of[end][rival];
        }
        for (int rival = 0; rival < POSES; rival++)
            out->against[rival].of[order] = gain[rival];
        out->against[POSE_LOST].of[order] = RIVAL_LOST_DICE;
    }
}

/* Ships that collide are thrown apart at random, which favours neither. */
static bool can_arise(const struct atlas *atlas, int own, int rival) {
    return atlas->clear[rival] && !atlas->exchange[own][rival].rammed;
}

struct problem {
    const struct atlas *atlas;
    struct pose_values *values;
    const struct pose_forecast *rival; /* these two are for a best reply */
    struct pose_orders *orders;
};

/* Updates, in place, the values of the pairs that have one own pose. */
typedef void revaluer(const struct problem *problem, int own, const struct gains *gains);

static bool iterate(const struct problem *problem, struct outlook outlook, revaluer *revalue,
                    const zoe_job *job) {
    struct gains gains = {0};
    memset(problem->values, 0, sizeof *problem->values);
    for (int sweep = 0; sweep < outlook.sweeps; sweep++) {
        if (zoe_job_check(job, NULL) != ZOE_OK)
            return false;
        for (int own = 0; own < POSES; own++) {
            if (!problem->atlas->clear[own])
                continue;
            lay_out_gains(problem->atlas, outlook, problem->values, own, &gains);
            revalue(problem, own, &gains);
        }
    }
    return true;
}

/* Swapping the ships negates the value, so half of the pairs are enough. */
static void revalue_by_minimax(const struct problem *problem, int own, const struct gains *gains) {
    const struct atlas *atlas = problem->atlas;
    struct matrix game = {atlas->clear[own]};
    for (int rival = 0; rival < own; rival++) {
        if (!can_arise(atlas, own, rival))
            continue;
        game.replies = 0;
        FOR_HELM (reply, atlas->clear[rival])
            game.gain[game.replies++] = &gains->against[atlas->next[rival][reply]];
        problem->values->of[own][rival] = matrix_solve(&game, TOLERANCE, NULL);
        problem->values->of[rival][own] = -problem->values->of[own][rival];
    }
}

bool solve_equilibrium(const struct atlas *atlas, struct outlook outlook, const zoe_job *job,
                       struct pose_values *out) {
    return iterate(&(struct problem){atlas, out}, outlook, revalue_by_minimax, job);
}

void forecast_set(struct pose_forecast *forecast, int own, int rival,
                  const struct per_order *chance) {
    for (int order = 0; order < LANES; order++)
        forecast->of[own][rival][order] = (uint8_t)(chance->of[order] * CERTAIN + 0.5F);
}

static struct per_order expected_gain(const struct gains *gains, const uint16_t *ends,
                                      const uint8_t *chances) {
    struct per_order sum = {{0}};
    for (int reply = 0; reply < HELM_ORDERS; reply++) {
        if (!chances[reply])
            continue;
        float chance = (float)chances[reply] * (1.0F / CERTAIN);
        for (int i = 0; i < LANES; i++)
            sum.of[i] += chance * gains->against[ends[reply]].of[i];
    }
    return sum;
}

static void revalue_by_best_reply(const struct problem *problem, int own,
                                  const struct gains *gains) {
    const struct atlas *atlas = problem->atlas;
    for (int rival = 0; rival < POSES; rival++) {
        if (!can_arise(atlas, own, rival))
            continue;
        struct per_order gain =
            expected_gain(gains, atlas->next[rival], problem->rival->of[own][rival]);
        int best = best_order(&gain, atlas->clear[own]);
        problem->values->of[own][rival] = gain.of[best];
        if (problem->orders)
            problem->orders->of[own][rival] = (uint8_t)best;
    }
}

bool solve_best_reply(const struct atlas *atlas, struct outlook outlook,
                      const struct pose_forecast *rival, const zoe_job *job,
                      struct pose_values *out, struct pose_orders *orders) {
    return iterate(&(struct problem){atlas, out, rival, orders}, outlook, revalue_by_best_reply,
                   job);
}
