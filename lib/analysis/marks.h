/* History and Super rules are a two-state rule whose cells carry marks and leave a trail. The
 * marks never decide which cells live, and with them even a glider would grow for ever. */
#ifndef ANALYSIS_MARKS_H
#define ANALYSIS_MARKS_H

#include "pattern/pattern.h"

/* Gives the caller the pattern's live cells in the rule beneath, or NULL if it has no marks to
 * drop. Boundary cells kill, so any of those are kept, in a rule that has them and nothing else. */
zoe_status pattern_without_marks(const zoe_pattern *pattern, zoe_pattern **out, zoe_error *err);

#endif
