/* The state of the game's screens, and its flow from one stage to the next. The input files change
 * it, and the drawing files show it. */
#ifndef BATTLE_SCREEN_BRIDGE_H
#define BATTLE_SCREEN_BRIDGE_H

#include "battle/match/shelf.h"
#include "layout.h"
#include "show.h"
#include "ui/ui.h"
#include "ui/widgets.h"
#include "words.h"
#include "workshop.h"

enum stage {
    STAGE_SETUP,
    STAGE_HANDOVER, /* the keyboard passes to `seat`, with nothing secret on show */
    STAGE_HELM,
    STAGE_GUNS,
    STAGE_SHOW,
    STAGE_PAUSED, /* between the steps of a replay, or of a game with no people left in it */
    STAGE_OVER,
};

enum dialog { DIALOG_NONE, DIALOG_HELP, DIALOG_SAVE, DIALOG_REPLACE, DIALOG_GAMES, DIALOG_LEAVE };

/* The set-up's rows, of which the seats come first. */
enum { SETTING_RULES = MOST_SHIPS, SETTING_PLANETS, SETTING_LESSONS, SETTINGS };

/* A click on a setting's arrows. */
#define SETTING_KEY(setting, forwards) (UI_OWN_KEYS + 2 * (setting) + (forwards))

enum { SLOWEST_PACE = -1, FASTEST_PACE = 3 };

/* The latest helm step, as the computers saw it. */
struct hindsight {
    struct position position;
    struct reputation reputations[MOST_SHIPS];
    struct orders orders; /* none before the first move */
};

struct bridge {
    struct ui *ui;
    struct battle_layout layout; /* of the last frame */
    enum stage stage;
    struct workshop workshop;

    struct lineup lineup; /* as the set-up shows it */
    int setting;
    bool lessons;

    bool unkept; /* the shelf refused the latest step */
    struct match match;
    char *shelf_path; /* NULL until the game is first kept */
    struct orders pending;
    int seat;    /* the person to give an order */
    int cursor;  /* the order that they have picked out */
    char letter; /* of a code that is half typed */
    bool hinted;
    struct plan hint;
    int shots; /* that people have fired, for the lessons */

    bool replaying, paused;
    struct transcript film;

    struct show show;
    double clock; /* when the show last moved */
    int pace;     /* each step up doubles its speed */
    struct battle_log log;
    int log_scroll;
    struct hindsight hindsight;
    int table_seat; /* whose table is on show, or NOBODY */

    enum dialog dialog;
    int leaving_by; /* the key that DIALOG_LEAVE, or the save after it, holds up; or 0 */
    struct ui_help help;
    struct ui_prompt path;
    zoe_error save_error;
    struct shelf shelf;
    struct ui_list games;
    struct ui_item game_items[SHELF_ROOM];
    struct phrase game_texts[SHELF_ROOM][2];
};

/* Opens at the set-up. `lineup` may lack a seed. The caller owns the result. */
struct bridge *bridge_new(struct ui *ui, const struct lineup *lineup);
void bridge_free(struct bridge *bridge);

/* With `fresh`, the seed, and so the planets, are new. */
void bridge_set_up(struct bridge *bridge, bool fresh);
void bridge_start(struct bridge *bridge);
/* Carries on from the end of a transcript or, if asked to or if the game is over, replays it.
 * Progress is kept at `shelf_path`, or in a new file on the shelf if that is NULL. */
void bridge_open(struct bridge *bridge, const struct saved_game *game, const char *shelf_path,
                 bool replay);
void bridge_replay(struct bridge *bridge, const struct transcript *film);
/* Pauses a replay after so many steps. */
void bridge_seek(struct bridge *bridge, int steps);
/* Turns a replay into a new game, from the step that it has reached. */
void bridge_take_over(struct bridge *bridge);

/* Goes on to whatever is next, from a pause or an order. */
void bridge_proceed(struct bridge *bridge);
void bridge_begin_order(struct bridge *bridge);
void bridge_give_order(struct bridge *bridge, int order);
/* Moves the show on by some of its own seconds; INFINITY ends it. */
void bridge_advance_show(struct bridge *bridge, double seconds);

/* Whether the game runs by itself. */
bool bridge_is_watching(const struct bridge *bridge);
/* The position on the screen, which lags behind the game's during a show. */
struct position bridge_position(const struct bridge *bridge);
/* The gun squares on which the ship in `seat` can hit a rival. Returns how many. */
int targets_of(const struct position *position, int seat, int squares[MOST_SHIPS]);

#endif
