/* Choosing the players, the rules and the planets. */
#include "input.h"

/* Round the people and the three computers and, past the first two seats, an empty one. */
static void change_seat(struct lineup *lineup, int seat, bool forwards) {
    enum { EMPTY = PLAYER_ADMIRAL + 1 };
    bool may_empty = seat >= FEWEST_SHIPS && seat >= lineup->count - 1;
    int choices = EMPTY + may_empty;
    int now = seat == lineup->count ? EMPTY : (int)lineup->players[seat];
    int next = (now + (forwards ? 1 : choices - 1)) % choices;
    if (next == EMPTY) {
        lineup->count = seat;
        return;
    }
    lineup->players[seat] = (enum player)next;
    lineup->count += seat == lineup->count;
}

static void change_setting(struct bridge *bridge, bool forwards) {
    struct lineup *lineup = &bridge->lineup;
    if (bridge->setting < MOST_SHIPS) {
        /* Seats fill in order. */
        bridge->setting = bridge->setting > lineup->count ? lineup->count : bridge->setting;
        change_seat(lineup, bridge->setting, forwards);
    } else if (bridge->setting == SETTING_RULES) {
        lineup->rules = &rulesets[(lineup->rules->edition + 1) % EDITIONS];
    } else if (bridge->setting == SETTING_LESSONS) {
        bridge->lessons = !bridge->lessons;
    }
    bridge_set_up(bridge, bridge->setting == SETTING_PLANETS);
}

void battle_setup_key(struct bridge *bridge, int key) {
    if (key == UI_ENTER || key == ' ') {
        bridge_start(bridge);
    } else if (key == UI_UP || key == UI_DOWN || key == UI_TAB) {
        bridge->setting = (bridge->setting + (key == UI_UP ? SETTINGS - 1 : 1)) % SETTINGS;
    } else if (key == UI_LEFT || key == UI_RIGHT) {
        change_setting(bridge, key == UI_RIGHT);
    } else if (key >= SETTING_KEY(0, false) && key < SETTING_KEY(SETTINGS, false)) {
        bridge->setting = (key - SETTING_KEY(0, false)) / 2;
        change_setting(bridge, key == SETTING_KEY(bridge->setting, true));
    } else if (key == 'c' && shelf_has_unfinished(&bridge->shelf)) {
        battle_open_file(bridge, bridge->shelf.games[0].path, true);
    } else if (key == 'o' && bridge->shelf.count) {
        battle_open_dialog(bridge, DIALOG_GAMES);
    }
}
