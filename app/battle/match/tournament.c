#include "tournament.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <zoe/context.h>

/* It shares no factor with LAYOUTS, so no layout comes twice, and it moves every planet. */
enum { LAYOUT_STRIDE = 4055 };

/* Threads take a layout at a time, since solving for one costs more than its games. */
struct arena {
    const struct tournament *tournament;
    const zoe_job *job;
    int layouts;
    pthread_mutex_t lock;
    int taken;
    struct tally tally;
};

struct seating {
    int player[MOST_SHIPS];
};

/* Within a round the players move up a seat each game. Each round has them in a new order, so that
 * none always starts beside the same rival. */
static struct seating seating_of(int count, int64_t game) {
    struct dice dice = dice_branch((struct dice){0}, (uint64_t)(game / count));
    int order[MOST_SHIPS] = {0};
    for (int player = 1; player < count; player++) {
        int place = 1 + dice_roll(&dice, player);
        order[player] = order[place];
        order[place] = player;
    }
    struct seating seating = {{0}};
    for (int seat = 0; seat < count; seat++)
        seating.player[seat] = order[(seat + game) % count];
    return seating;
}

static void play_game(const struct tournament *tournament, const struct tables *tables,
                      int64_t game, struct tally *tally) {
    struct lineup lineup = tournament->lineup;
    struct seating seating = seating_of(lineup.count, game);
    for (int seat = 0; seat < lineup.count; seat++)
        lineup.players[seat] = tournament->lineup.players[seating.player[seat]];
    snprintf(lineup.seed, sizeof lineup.seed, "%" PRIx64,
             dice_branch(dice_from_text(tournament->lineup.seed), (uint64_t)game).state);

    struct match match;
    match_start(&match, &lineup, tables);
    while (match.position.phase != PHASE_OVER) {
        struct orders orders = NO_ORDERS;
        struct incidents incidents;
        for (int seat = 0; seat < lineup.count; seat++)
            orders.of[seat] = match_choose(&match, seat);
        match_step(&match, orders, &incidents);
    }
    int winner = position_winner(&match.position);
    ++*(winner == NOBODY ? &tally->draws : &tally->wins[seating.player[winner]]);
    tally->games++;
    tally->turns += match.position.turn;
}

static struct tally play_layout(const struct arena *arena, int index) {
    const struct tournament *tournament = arena->tournament;
    const struct lineup *lineup = &tournament->lineup;
    struct dice dice = dice_from_text(lineup->seed);
    int layout = (dice_roll(&dice, LAYOUTS) + index * LAYOUT_STRIDE) % LAYOUTS;
    struct tables *tables = tables_new(lineup->rules, planets_numbered(layout));
    bool ready = tables;
    for (int seat = 0; ready && seat < lineup->count; seat++)
        ready = tables_solve(tables, lineup->players[seat], arena->job);

    /* The games come in rounds, in each of which every player has every seat. */
    struct tally tally = {0};
    for (int64_t first = (int64_t)index * lineup->count;
         ready && first < tournament->games && zoe_job_check(arena->job, NULL) == ZOE_OK;
         first += (int64_t)arena->layouts * lineup->count)
        for (int64_t game = first; game < first + lineup->count && game < tournament->games; game++)
            play_game(tournament, tables, game, &tally);
    tables_free(tables);
    return tally;
}

static void *take_layouts(void *argument) {
    struct arena *arena = argument;
    pthread_mutex_lock(&arena->lock);
    while (arena->taken < arena->layouts && zoe_job_check(arena->job, NULL) == ZOE_OK) {
        int index = arena->taken++;
        pthread_mutex_unlock(&arena->lock);
        struct tally part = play_layout(arena, index);
        pthread_mutex_lock(&arena->lock);
        for (int player = 0; player < MOST_SHIPS; player++)
            arena->tally.wins[player] += part.wins[player];
        arena->tally.draws += part.draws;
        arena->tally.games += part.games;
        arena->tally.turns += part.turns;
        arena->tally.layouts += part.games > 0;
    }
    pthread_mutex_unlock(&arena->lock);
    return NULL;
}

zoe_status tournament_play(const struct tournament *tournament, const zoe_job *job,
                           struct tally *out, zoe_error *err) {
    int64_t rounds = (tournament->games - 1) / tournament->lineup.count + 1;
    struct arena arena = {tournament, job,
                          rounds < tournament->layouts ? (int)rounds : tournament->layouts,
                          PTHREAD_MUTEX_INITIALIZER};
    pthread_t threads[ZOE_MAX_THREADS];
    int helpers = 0;
    while (helpers + 1 < (int)tournament->threads && helpers + 1 < arena.layouts &&
           pthread_create(&threads[helpers], NULL, take_layouts, &arena) == 0)
        helpers++;
    take_layouts(&arena);
    while (helpers)
        pthread_join(threads[--helpers], NULL);

    *out = arena.tally;
    if (out->games == tournament->games)
        return ZOE_OK;
    *err = (zoe_error){ZOE_E_MEMORY, .message = "out of memory"};
    zoe_job_check(job, err);
    return err->status;
}

struct interval share_interval(int64_t count, int64_t games) {
    const double z = 1.96, n = (double)games, k = (double)count;
    double centre = (k + z * z / 2) / (n + z * z);
    double spread = z * sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
    return (struct interval){fmax(0, centre - spread), fmin(1, centre + spread)};
}
