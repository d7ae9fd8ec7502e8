/* The admiral: tables of what each pair of poses is worth, solved beforehand, and then one matrix
 * game a turn that weighs them against the real damage. */
#ifndef BATTLE_AI_ADMIRAL_H
#define BATTLE_AI_ADMIRAL_H

#include "habits.h"
#include "solver.h"

struct admiral {
    struct pose_values perfect;         /* against a rival that plays perfectly */
    struct pose_values against[HABITS]; /* and against each habit */
};

/* False if the job stopped it. `scratch` is overwritten. */
bool admiral_solve(struct admiral *admiral, const struct atlas *atlas,
                   struct pose_forecast *scratch, const zoe_job *job);

struct plan admiral_plan(const struct admiral *admiral, const struct atlas *atlas,
                         const struct position *position, const struct reputation seats[MOST_SHIPS],
                         int seat);

#endif
