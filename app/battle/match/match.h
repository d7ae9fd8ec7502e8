/* A game in progress: who plays, the orders so far, and where they have led. */
#ifndef BATTLE_MATCH_MATCH_H
#define BATTLE_MATCH_MATCH_H

#include "battle/ai/players.h"

enum { LONGEST_SEED = 64, MOST_STEPS = 2 * LAST_TURN };

struct lineup {
    const struct ruleset *rules;
    int count;
    enum player players[MOST_SHIPS];
    char seed[LONGEST_SEED + 1];
};

/* False unless `text` is 1 to LONGEST_SEED characters of printable ASCII. */
bool lineup_set_seed(struct lineup *lineup, const char *text);
struct planets lineup_planets(const struct lineup *lineup);
int lineup_humans(const struct lineup *lineup);

/* Enough to play a game again. */
struct transcript {
    struct lineup lineup;
    int steps;
    struct orders orders[MOST_STEPS]; /* helm and guns by turns */
};

/* The opening position and the dice that the seed gives. */
void lineup_open(const struct lineup *lineup, struct position *position, struct dice *dice);

struct match {
    struct transcript transcript;
    struct position position;
    struct dice dice;
    struct dice whims; /* for the computers' choices, which so tell nothing of the dice */
    struct reputation reputations[MOST_SHIPS];
    const struct tables *tables; /* borrowed */
};

/* The planets are those of `tables`, which need not be solved yet. */
void match_start(struct match *match, const struct lineup *lineup, const struct tables *tables);
/* Every order must be legal. */
void match_step(struct match *match, struct orders orders, struct incidents *out);

/* These need the tables solved. For a person's seat they give the admiral's advice. */
struct plan match_plan(const struct match *match, int seat);
int match_choose(const struct match *match, int seat);

#endif
