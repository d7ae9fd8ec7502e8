#include "match.h"

#include <string.h>

enum stream { STREAM_PLANETS = 1, STREAM_DICE, STREAM_WHIMS };

static struct dice stream_of(const struct lineup *lineup, enum stream stream) {
    return dice_branch(dice_from_text(lineup->seed), stream);
}

bool lineup_set_seed(struct lineup *lineup, const char *text) {
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    if (!length || length > LONGEST_SEED || text[length])
        return false;
    memcpy(lineup->seed, text, length + 1);
    return true;
}

struct planets lineup_planets(const struct lineup *lineup) {
    struct dice dice = stream_of(lineup, STREAM_PLANETS);
    return planets_numbered(dice_roll(&dice, LAYOUTS));
}

int lineup_humans(const struct lineup *lineup) {
    int count = 0;
    for (int seat = 0; seat < lineup->count; seat++)
        count += lineup->players[seat] == PLAYER_HUMAN;
    return count;
}

void lineup_open(const struct lineup *lineup, struct position *position, struct dice *dice) {
    *position = position_opening(lineup->rules, lineup_planets(lineup), lineup->count);
    *dice = stream_of(lineup, STREAM_DICE);
}

void match_start(struct match *match, const struct lineup *lineup, const struct tables *tables) {
    *match = (struct match){{*lineup}, .whims = stream_of(lineup, STREAM_WHIMS), .tables = tables};
    lineup_open(lineup, &match->position, &match->dice);
    match->position.planets = tables_atlas(tables)->opening.planets;
}

void match_step(struct match *match, struct orders orders, struct incidents *out) {
    if (match->position.phase == PHASE_HELM)
        habits_observe(match->reputations, tables_atlas(match->tables), &match->position, orders);
    match->transcript.orders[match->transcript.steps++] = orders;
    battle_step(&match->position, &match->dice, orders, out);
}

struct plan match_plan(const struct match *match, int seat) {
    return player_plan(match->transcript.lineup.players[seat], match->tables, &match->position,
                       match->reputations, seat);
}

int match_choose(const struct match *match, int seat) {
    const struct position *position = &match->position;
    if (!position->ships[seat].hull)
        return NO_ORDER;
    if (position->phase == PHASE_GUNS)
        return player_aim(match->transcript.lineup.players[seat], position, seat);
    struct plan plan = match_plan(match, seat);
    int occasion = position->turn * MOST_SHIPS + seat;
    return plan_draw(&plan, dice_branch(match->whims, (uint64_t)occasion));
}
