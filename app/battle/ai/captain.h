/* The captain: one look-up in the ship's own frame, by where the nearest rival is and the way that
 * it faces. The table is worked out for open space, and orders that would meet a planet or the
 * edge are struck from the entry. */
#ifndef BATTLE_AI_CAPTAIN_H
#define BATTLE_AI_CAPTAIN_H

#include "atlas.h"

enum { FRAME_REACH = MAP_COLUMNS - 1, FRAME_WIDTH = 2 * FRAME_REACH + 1 };
enum { FRAME_PLACES = FRAME_WIDTH * FRAME_WIDTH * 4 };

struct captain {
    struct per_order weight[FRAME_PLACES];
};

void captain_solve(struct captain *captain);
struct plan captain_plan(const struct captain *captain, const struct atlas *atlas,
                         const struct position *position, int seat);

#endif
