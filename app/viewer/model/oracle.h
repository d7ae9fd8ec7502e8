/* Finds fates on a thread of its own, which gives way to the run and the screen. */
#ifndef VIEWER_ORACLE_H
#define VIEWER_ORACLE_H

#include "rects.h"
#include "ui/ui.h"

/* A ship moves `shift` cells in `period` generations. The period is 0 if nothing moves. */
struct motion {
    int64_t shift[2], period;
};

struct motion motion_of(const zoe_fate *fate);

struct verdict {
    enum { VERDICT_SOUGHT, VERDICT_UNKNOWN, VERDICT_FOUND } state;
    char headline[160]; /* "spaceship, period 4, c/4 diagonal" */
    char details[600];  /* its name, or a line for each kind of object that it leaves */
    struct motion motion;
    double holds_from; /* the generation; if the fate is unknown, the last that was examined */
};

struct oracle;

/* It wakes `ui` with each verdict. Any thread may make the other calls. */
struct oracle *oracle_new(struct ui *ui);
void oracle_free(struct oracle *oracle);

/* Takes the pattern, in place of any earlier one. With NULL it only drops the last verdict. */
void oracle_ask(struct oracle *oracle, zoe_pattern *pattern);
struct verdict oracle_verdict(struct oracle *oracle);

#endif
