/* How fast a run goes: the ladder of speeds, and what the machine can keep up with. */
#ifndef VIEWER_PACE_H
#define VIEWER_PACE_H

#include "rects.h"

/* Speeds count from 0, which is one generation a second. */
enum { USUAL_SPEED = 4, FRAME_SPEED = 6, EXPONENTIAL_SPEED = 17 };

/* "10 a second", "64 a frame" or "exponential"; if `brief`, "10/s", "64/frame" or "exp". */
struct figure speed_name(int speed, bool brief);
/* A step is 2^this generations. */
unsigned speed_shift(int speed);

/* All zeros is a run that is about to start. */
struct pace {
    double due;     /* of the next step, as ui_now() */
    unsigned reach; /* the greatest shift that still gives a lively picture */
    double grown_at;
    double rate; /* generations a second, lately; 0 until it is known */
    double counted_from, counted;
};

unsigned pace_shift(const struct pace *pace, int speed);

struct step {
    double started, ended, generations;
    bool whole;   /* it was not broken off */
    bool leaping; /* by HashLife, for which a longer step costs little more */
};

void pace_record(struct pace *pace, int speed, struct step step);

#endif
