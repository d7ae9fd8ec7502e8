/* Help, saving under a name, and the list of games. */
#include "input.h"

#include "ui/typed.h"

#include <stdio.h>
#include <string.h>

static const struct ui_action help[] = {
    {0, "Steering"},
    {UI_UP, "push the ghost; again to turn", "Arrows"},
    {UI_ENTER, "give the order, or click it"},
    {'a', "type a helm code", "A1-C5"},
    {'h', "ask the admiral for a hint"},
    {0, "Firing"},
    {UI_TAB, "next target"},
    {UI_ENTER, "fire, or click the target"},
    {'x', "hold fire"},
    {0, "Reading the map"},
    {'1', "dice that you could roll there", "1-4"},
    {'1', "three points on each side", "Shields"},
    {'1', "hit once that shield is gone", "Hull"},
    {0, "Any time"},
    {'t', "show a computer's table"},
    {'s', "save a copy"},
    {'+', "animation speed", "+ -"},
    {UI_PAGE_UP, "scroll the log", "PgUp PgDn"},
    {'n', "new game"},
    {'q', "quit; the game is kept"},
    {0, "Replays"},
    {' ', "pause"},
    {UI_LEFT, "a turn back or on", "Left Right"},
    {UI_HOME, "the start or the end", "Home End"},
    {'p', "play on from here"},
};

static void list_games(struct bridge *bridge) {
    for (int i = 0; i < bridge->shelf.count; i++) {
        const struct shelved_game *game = &bridge->shelf.games[i];
        struct phrase *label = &bridge->game_texts[i][0], *detail = &bridge->game_texts[i][1];
        strftime(label->text, sizeof label->text, "%d %b %H:%M ",
                 localtime_r(&game->played, &(struct tm){0}));
        for (int seat = 0; seat < game->lineup.count; seat++)
            phrase_add(label, "%s %s", seat ? "," : "", player_name(game->lineup.players[seat]));
        *detail = !game->readable ? phrase_of("Damaged")
                  : game->position.phase == PHASE_OVER
                      ? ending_phrase(&game->position)
                      : phrase_of("Unfinished, turn %d", game->position.turn);
        bridge->game_items[i] = (struct ui_item){label->text, detail->text};
    }
    bridge->games = (struct ui_list){bridge->game_items, (size_t)bridge->shelf.count};
}

void battle_open_dialog(struct bridge *bridge, enum dialog dialog) {
    bridge->dialog = dialog;
    if (dialog == DIALOG_HELP) {
        bridge->help = (struct ui_help){"Be the last ship left", help, sizeof help / sizeof *help};
    } else if (dialog == DIALOG_GAMES) {
        list_games(bridge);
    } else if (dialog == DIALOG_SAVE) {
        struct ui_prompt last = bridge->path;
        ui_prompt_set(&bridge->path, *last.text ? last.text : "battle.json");
        bridge->save_error = (zoe_error){0};
    }
}

void battle_open_file(struct bridge *bridge, const char *path, bool shelved) {
    struct saved_game game;
    zoe_error err;
    ui_dismiss_toast(bridge->ui);
    if (saved_game_load(path, &game, &err) == ZOE_OK)
        bridge_open(bridge, &game, shelved ? path : NULL, false);
    else
        ui_toast(bridge->ui, UI_BAD, "%s: %s", basename(path), err.message);
}

/* Returns the key that was held up until the game was saved, or 0. */
static int save_copy(struct bridge *bridge, bool replace) {
    struct ui_typed path;
    zoe_status status = ui_typed_file_name(bridge->path.text, ".json", &path, &bridge->save_error);
    if (status == ZOE_OK) {
        ui_prompt_set(&bridge->path, path.text);
        status = transcript_save(bridge->replaying ? &bridge->film : &bridge->match.transcript,
                                 path.text, replace, &bridge->save_error);
    }
    if (status != ZOE_OK) {
        bridge->dialog = status == ZOE_E_EXISTS ? DIALOG_REPLACE : DIALOG_SAVE;
        return 0;
    }
    bridge->dialog = DIALOG_NONE;
    bridge->unkept = false;
    ui_toast(bridge->ui, UI_GOOD, "Saved %s", path.text);
    return bridge->leaving_by;
}

static int answer_question(struct bridge *bridge, int key) {
    bool leaving = bridge->dialog == DIALOG_LEAVE;
    if (!leaving && key == 'y')
        return save_copy(bridge, true);
    if (leaving ? key == 's' || key == UI_ENTER : key == 'n' || key == UI_ESCAPE) {
        battle_open_dialog(bridge, DIALOG_SAVE);
    } else if (leaving && (key == 'y' || key == UI_ESCAPE)) {
        bridge->dialog = DIALOG_NONE;
        bridge->unkept = key != 'y';
        return key == 'y' ? bridge->leaving_by : 0;
    }
    return 0;
}

int battle_dialog_event(struct bridge *bridge, const struct ui_event *event) {
    enum dialog dialog = bridge->dialog;
    if (dialog == DIALOG_REPLACE || dialog == DIALOG_LEAVE)
        return event->kind == UI_KEY ? answer_question(bridge, event->key) : 0;
    enum ui_answer answer = dialog == DIALOG_HELP   ? ui_help_handle(&bridge->help, event)
                            : dialog == DIALOG_SAVE ? ui_prompt_handle(&bridge->path, event)
                                                    : ui_list_handle(&bridge->games, event);
    if (answer == UI_ACCEPTED || answer == UI_CANCELLED)
        bridge->dialog = DIALOG_NONE;
    if (answer == UI_ACCEPTED && dialog == DIALOG_SAVE)
        return save_copy(bridge, false);
    if (answer == UI_ACCEPTED && dialog == DIALOG_GAMES)
        battle_open_file(bridge, bridge->shelf.games[bridge->games.selected].path, true);
    return 0;
}
