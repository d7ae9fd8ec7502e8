/* The user's games, each kept in a file of its own as it is played. */
#ifndef BATTLE_MATCH_SHELF_H
#define BATTLE_MATCH_SHELF_H

#include "save.h"

#include <time.h>

enum { SHELF_ROOM = 200 }; /* older games stay on disk, but are not listed */

struct shelved_game {
    char *path;
    time_t played;
    bool readable; /* if not, the next two are empty */
    struct lineup lineup;
    struct position position;
};

struct shelf {
    int count;
    struct shelved_game games[SHELF_ROOM]; /* the latest first */
};

/* *shelf is zeroed or was read before. A folder that cannot be read holds no games. */
void shelf_read(struct shelf *shelf);
void shelf_clear(struct shelf *shelf);

/* Whether the latest game is there to be carried on. */
static inline bool shelf_has_unfinished(const struct shelf *shelf) {
    return shelf->count && shelf->games[0].readable && shelf->games[0].position.phase != PHASE_OVER;
}

/* Saves over *path or, if that is NULL, to a new file whose path the caller then frees. */
zoe_status shelf_keep(const struct transcript *transcript, char **path, zoe_error *err);

#endif
