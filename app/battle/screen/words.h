/* How the game describes orders and what came of them. */
#ifndef BATTLE_SCREEN_WORDS_H
#define BATTLE_SCREEN_WORDS_H

#include "battle/match/match.h"

struct phrase {
    char text[160];
};

struct phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void phrase_add(struct phrase *phrase, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

const char *side_name(enum side side);
/* "2 ahead, 1 left" */
struct phrase offset_phrase(struct offset offset);
/* "2 ahead, 1 left, turn left" */
struct phrase helm_phrase(int order);
/* "1 die" */
struct phrase dice_phrase(int dice);
/* "shield -2, hull -1", or "no hits" */
struct phrase damage_phrase(const struct incident *incident);
struct phrase incident_phrase(const struct incident *incident);
/* Of a game that is over. */
struct phrase ending_phrase(const struct position *position);

enum { LOG_ROOM = 400 };

struct log_line {
    struct phrase phrase;
    int seat; /* whose colour it takes, or NOBODY */
};

/* Keeps the latest LOG_ROOM lines. */
struct battle_log {
    int written;
    struct log_line lines[LOG_ROOM];
};

void battle_log_add(struct battle_log *log, int seat, struct phrase phrase);
/* `age` is 0 for the latest. NULL past the oldest. */
const struct log_line *battle_log_line(const struct battle_log *log, int age);

#endif
