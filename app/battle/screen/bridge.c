#include "bridge.h"

#include "ui/numbers.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct bridge *bridge_new(struct ui *ui, const struct lineup *lineup) {
    struct bridge *bridge = required(calloc(1, sizeof *bridge));
    bridge->ui = ui;
    bridge->lineup = *lineup;
    bridge->setting = 1;
    bridge_set_up(bridge, !*lineup->seed);
    bridge->lessons = !bridge->shelf.count;
    return bridge;
}

void bridge_free(struct bridge *bridge) {
    workshop_close(&bridge->workshop);
    shelf_clear(&bridge->shelf);
    free(bridge->shelf_path);
    free(bridge);
}

void bridge_set_up(struct bridge *bridge, bool fresh) {
    if (fresh) {
        struct dice dice = dice_branch(dice_from_text(bridge->lineup.seed),
                                       (uint64_t)(ui_now() * 1e9) ^ (uint64_t)getpid());
        snprintf(bridge->lineup.seed, sizeof bridge->lineup.seed, "%d",
                 100000 + dice_roll(&dice, 900000));
    }
    if (bridge->stage != STAGE_SETUP || !bridge->workshop.tables)
        shelf_read(&bridge->shelf);
    bridge->stage = STAGE_SETUP;
    bridge->replaying = bridge->unkept = false;
    workshop_order(&bridge->workshop, &bridge->lineup);
}

int targets_of(const struct position *position, int seat, int squares[MOST_SHIPS]) {
    int count = 0;
    for (int rival = 0; rival < position->ship_count; rival++) {
        struct square at = position->ships[rival].pose.at;
        if (dice_to_roll(position, seat, rival) && ship_at(position, at) == rival)
            squares[count++] = gun_square(offset_from(position->ships[seat].pose, at));
    }
    return count;
}

static bool is_person(const struct bridge *bridge, int seat) {
    return bridge->lineup.players[seat] == PLAYER_HUMAN && bridge->match.position.ships[seat].hull;
}

static int people_left(const struct bridge *bridge) {
    int count = 0;
    for (int seat = 0; seat < bridge->lineup.count; seat++)
        count += is_person(bridge, seat);
    return count;
}

bool bridge_is_watching(const struct bridge *bridge) {
    return bridge->replaying ||
           (!people_left(bridge) && bridge->match.position.phase != PHASE_OVER);
}

struct position bridge_position(const struct bridge *bridge) {
    const struct lineup *lineup = &bridge->lineup;
    if (bridge->stage == STAGE_SETUP)
        return position_opening(lineup->rules, lineup_planets(lineup), lineup->count);
    return bridge->stage == STAGE_SHOW ? bridge->show.position : bridge->match.position;
}

static void look_back(struct bridge *bridge, struct orders orders) {
    bridge->hindsight = (struct hindsight){bridge->match.position, .orders = orders};
    for (int seat = 0; seat < MOST_SHIPS; seat++)
        bridge->hindsight.reputations[seat] = bridge->match.reputations[seat];
}

static void take_step(struct bridge *bridge, struct orders orders) {
    const struct position *position = &bridge->match.position;
    if (position->phase == PHASE_HELM) {
        look_back(bridge, orders);
        battle_log_add(&bridge->log, NOBODY, phrase_of("Turn %d", position->turn));
    }
    bridge->show = (struct show){*position};
    match_step(&bridge->match, orders, &bridge->show.incidents);
    bridge->pending = NO_ORDERS;
    bridge->seat = NOBODY;
    bridge->log_scroll = 0;
}

static void finish_beat(struct bridge *bridge) {
    struct show *show = &bridge->show;
    for (int i = show->first, end = show_beat_end(show); i < end; i++) {
        const struct incident *incident = &show->incidents.at[i];
        battle_log_add(&bridge->log, incident_actor(incident), incident_phrase(incident));
    }
    show_next_beat(show);
}

static void keep(struct bridge *bridge) {
    zoe_error err;
    if (bridge->replaying || !lineup_humans(&bridge->lineup))
        return;
    bool kept = shelf_keep(&bridge->match.transcript, &bridge->shelf_path, &err) == ZOE_OK;
    if (!kept && !bridge->unkept)
        ui_toast(bridge->ui, UI_BAD, "The game is not being saved: %s", err.message);
    bridge->unkept = !kept;
}

void bridge_begin_order(struct bridge *bridge) {
    const struct position *position = &bridge->match.position;
    const struct ship *ship = &position->ships[bridge->seat];
    bridge->hinted = false;
    bridge->letter = 0;
    if (position->phase == PHASE_GUNS) {
        int squares[MOST_SHIPS] = {0};
        targets_of(position, bridge->seat, squares);
        bridge->stage = STAGE_GUNS;
        bridge->cursor = squares[0];
        return;
    }
    helm_set choices = atlas_choices(tables_atlas(bridge->match.tables), ship);
    bridge->stage = STAGE_HELM;
    bridge->cursor = helm_has(choices, ORDER('B', 3)) ? ORDER('B', 3) : HELM_HOLD;
}

/* False once every person with an order to give has given it. */
static bool ask_next_person(struct bridge *bridge) {
    const struct position *position = &bridge->match.position;
    while (++bridge->seat < position->ship_count) {
        int squares[MOST_SHIPS];
        int choices = position->phase == PHASE_HELM ? HELM_ORDERS
                                                    : targets_of(position, bridge->seat, squares);
        if (!is_person(bridge, bridge->seat) || !choices)
            continue;
        if (people_left(bridge) > 1 && choices > 1)
            bridge->stage = STAGE_HANDOVER;
        else
            bridge_begin_order(bridge);
        return true;
    }
    return false;
}

static struct orders all_orders(struct bridge *bridge) {
    if (bridge->replaying)
        return bridge->film.orders[bridge->match.transcript.steps];
    struct orders orders = bridge->pending;
    for (int seat = 0; seat < bridge->lineup.count; seat++)
        if (bridge->lineup.players[seat] != PLAYER_HUMAN) {
            workshop_finish(&bridge->workshop, &bridge->lineup);
            orders.of[seat] = match_choose(&bridge->match, seat);
        }
    return orders;
}

void bridge_proceed(struct bridge *bridge) {
    const struct match *match = &bridge->match;
    do {
        if (match->position.phase == PHASE_OVER) {
            bridge->stage = STAGE_OVER;
            bridge->lessons &= bridge->replaying;
            return;
        }
        if (bridge_is_watching(bridge)) {
            bridge->paused |= bridge->replaying && match->transcript.steps == bridge->film.steps;
            bridge->stage = STAGE_PAUSED;
            if (bridge->paused)
                return;
        } else if (ask_next_person(bridge)) {
            return;
        }
        take_step(bridge, all_orders(bridge));
        keep(bridge);
    } while (show_is_over(&bridge->show));
    bridge->stage = STAGE_SHOW;
    bridge->clock = ui_now();
}

void bridge_give_order(struct bridge *bridge, int order) {
    bridge->shots += bridge->stage == STAGE_GUNS;
    bridge->pending.of[bridge->seat] = order;
    bridge_proceed(bridge);
}

void bridge_advance_show(struct bridge *bridge, double seconds) {
    struct show *show = &bridge->show;
    while (!show_is_over(show) && (show->progress += seconds / show_beat_seconds(show)) >= 1) {
        seconds = (show->progress - 1) * show_beat_seconds(show);
        finish_beat(bridge);
    }
    if (show_is_over(show))
        bridge_proceed(bridge);
}

/* Plays the first steps of the film at once. */
static void wind_to(struct bridge *bridge, int steps) {
    bridge->lineup = bridge->film.lineup;
    workshop_order(&bridge->workshop, &bridge->lineup);
    match_start(&bridge->match, &bridge->lineup, bridge->workshop.tables);
    bridge->log.written = bridge->log_scroll = 0;
    bridge->pending = NO_ORDERS;
    bridge->seat = NOBODY;
    look_back(bridge, NO_ORDERS);
    for (int step = 0; step < steps; step++) {
        take_step(bridge, bridge->film.orders[step]);
        while (!show_is_over(&bridge->show))
            finish_beat(bridge);
    }
}

static void play_on_from(struct bridge *bridge, int steps) {
    free(bridge->shelf_path);
    bridge->shelf_path = NULL;
    bridge->replaying = bridge->paused = bridge->unkept = false;
    bridge->table_seat = NOBODY;
    wind_to(bridge, steps);
}

void bridge_start(struct bridge *bridge) {
    bridge->film = (struct transcript){bridge->lineup};
    bridge->shots = 0;
    play_on_from(bridge, 0);
    bridge_proceed(bridge);
}

void bridge_take_over(struct bridge *bridge) {
    play_on_from(bridge, bridge->match.transcript.steps);
    bridge_proceed(bridge);
}

void bridge_replay(struct bridge *bridge, const struct transcript *film) {
    bridge->film = *film;
    if (bridge->stage == STAGE_SETUP)
        bridge->table_seat = NOBODY;
    bridge->replaying = true;
    bridge->paused = false;
    wind_to(bridge, 0);
    bridge_proceed(bridge);
}

void bridge_open(struct bridge *bridge, const struct saved_game *game, const char *shelf_path,
                 bool replay) {
    if (replay || game->position.phase == PHASE_OVER) {
        bridge_replay(bridge, &game->transcript);
        return;
    }
    bridge->film = game->transcript;
    play_on_from(bridge, bridge->film.steps);
    bridge->shelf_path = shelf_path ? required(strdup(shelf_path)) : NULL;
    bridge_proceed(bridge);
}

void bridge_seek(struct bridge *bridge, int steps) {
    bridge->paused = true;
    wind_to(bridge, ui_clamp(steps, 0, bridge->film.steps));
    bridge_proceed(bridge);
}
