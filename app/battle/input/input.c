#include "input.h"

#include "ui/numbers.h"

#include <math.h>

/* A longer gap between frames is a stall, which should not swallow the show. */
#define LONGEST_FRAME 0.25
enum { LOG_PAGE = 5 };

static void tick(struct bridge *bridge, double now) {
    double seconds = fmin(fmax(now - bridge->clock, 0), LONGEST_FRAME);
    bridge->clock = now;
    if (bridge->stage == STAGE_SHOW && bridge->dialog == DIALOG_NONE)
        bridge_advance_show(bridge, ldexp(seconds, bridge->pace));
}

static void scroll_log(struct bridge *bridge, int lines) {
    int most = ui_min(bridge->log.written, LOG_ROOM) - 1;
    bridge->log_scroll = ui_clamp(bridge->log_scroll + lines, 0, most);
}

/* Each computer's in turn and then none. With no computers, the admiral's for each ship. */
static void show_next_table(struct bridge *bridge) {
    const struct lineup *lineup = &bridge->lineup;
    int seat = bridge->table_seat + 1;
    while (seat < lineup->count && lineup->players[seat] == PLAYER_HUMAN &&
           lineup_humans(lineup) < lineup->count)
        seat++;
    bridge->table_seat = seat < lineup->count ? seat : NOBODY;
}

static void leave(struct bridge *bridge, int key) {
    if (bridge->unkept) {
        bridge->leaving_by = key;
        battle_open_dialog(bridge, DIALOG_LEAVE);
    } else if (key == 'q') {
        ui_quit(bridge->ui);
    } else {
        bridge_set_up(bridge, true);
    }
}

/* False unless the key means the same throughout a game. */
static bool game_key(struct bridge *bridge, int key) {
    switch (key) {
    case 'n':
        leave(bridge, key);
        return true;
    case 's':
    case UI_CTRL | 's':
        bridge->leaving_by = 0;
        battle_open_dialog(bridge, DIALOG_SAVE);
        return true;
    case 't':
        show_next_table(bridge);
        return true;
    case '+':
    case '=':
    case '-':
        bridge->pace = ui_clamp(bridge->pace + (key == '-' ? -1 : 1), SLOWEST_PACE, FASTEST_PACE);
        ui_toast(bridge->ui, UI_PLAIN, "Speed %gx", ldexp(1, bridge->pace));
        return true;
    case UI_PAGE_UP:
    case UI_PAGE_DOWN:
        scroll_log(bridge, key == UI_PAGE_UP ? LOG_PAGE : -LOG_PAGE);
        return true;
    default:
        return false;
    }
}

static void watching_key(struct bridge *bridge, int key) {
    int steps = bridge->match.transcript.steps;
    if (key == ' ' && bridge->stage != STAGE_OVER) {
        bridge->paused = !bridge->paused;
        if (bridge->stage == STAGE_PAUSED)
            bridge_proceed(bridge);
    } else if (!bridge->replaying) {
        if (key == UI_ENTER && bridge->stage == STAGE_SHOW)
            bridge_advance_show(bridge, INFINITY);
    } else if (key == UI_LEFT || key == UI_RIGHT) {
        bridge_seek(bridge, key == UI_LEFT ? (steps - 1) / 2 * 2 : steps / 2 * 2 + 2);
    } else if (key == UI_HOME || key == UI_END) {
        bridge_seek(bridge, key == UI_HOME ? 0 : MOST_STEPS);
    } else if (key == 'p' && bridge->match.position.phase != PHASE_OVER) {
        bridge_take_over(bridge);
    }
}

static void stage_key(struct bridge *bridge, int key) {
    bool confirming = key == UI_ENTER || key == ' ';
    if (bridge->stage == STAGE_OVER && key == 'r') {
        bridge_replay(bridge, bridge->replaying ? &bridge->film : &bridge->match.transcript);
    } else if (bridge_is_watching(bridge)) {
        watching_key(bridge, key);
    } else if (bridge->stage == STAGE_SHOW) {
        /* Whoever starts on the next order cuts the show short, and loses no key. */
        while (bridge->stage == STAGE_SHOW && !bridge_is_watching(bridge))
            bridge_advance_show(bridge, INFINITY);
        if (!confirming && bridge->stage == STAGE_HELM)
            battle_order_key(bridge, key);
    } else if (bridge->stage == STAGE_HANDOVER && confirming) {
        bridge_begin_order(bridge);
    } else if (bridge->stage == STAGE_HELM || bridge->stage == STAGE_GUNS) {
        battle_order_key(bridge, key);
    }
}

static void press_key(struct bridge *bridge, int key) {
    key += key >= 'A' && key <= 'Z' ? 'a' - 'A' : 0;
    if (key == '?' || key == UI_F1)
        battle_open_dialog(bridge, DIALOG_HELP);
    else if (key == 'q')
        leave(bridge, key);
    else if (bridge->stage == STAGE_SETUP)
        battle_setup_key(bridge, key);
    else if (!game_key(bridge, key))
        stage_key(bridge, key);
}

static void use_mouse(struct bridge *bridge, const struct ui_event *event) {
    bool clicked = event->kind == UI_PRESS && event->button == UI_LEFT_BUTTON;
    if (!bridge->layout.fits || !ui_inside(bridge->layout.board, event->x, event->y))
        return;
    if (bridge->stage == STAGE_HELM || bridge->stage == STAGE_GUNS)
        battle_order_mouse(bridge, event);
    else if (clicked && (bridge->stage == STAGE_SHOW || bridge->stage == STAGE_HANDOVER))
        stage_key(bridge, UI_ENTER);
}

void battle_handle(void *self, const struct ui_event *event) {
    struct bridge *bridge = self;
    if (event->kind == UI_TICK) {
        tick(bridge, event->time);
    } else if (event->kind == UI_CLOSE) {
        bridge->unkept &= bridge->dialog != DIALOG_LEAVE; /* asking twice is an answer */
        leave(bridge, 'q');
    } else if (bridge->dialog != DIALOG_NONE) {
        int key = battle_dialog_event(bridge, event);
        if (key)
            press_key(bridge, key);
    } else if (event->kind == UI_KEY) {
        press_key(bridge, event->key);
    } else if (event->kind == UI_PRESS || event->kind == UI_MOVE) {
        use_mouse(bridge, event);
    } else if (event->kind == UI_WHEEL) {
        scroll_log(bridge, -event->dy);
    } else if (event->kind == UI_DROP && bridge->unkept) {
        ui_toast(bridge->ui, UI_BAD, "Save this game or leave it, before opening another");
    } else if (event->kind == UI_DROP) {
        battle_open_file(bridge, event->text, false);
    }
}
