#include "pace.h"

#include <math.h>
#include <stdio.h>

/* A step that is quicker than this may double; one that takes four times as long is halved. */
#define QUICK_SECONDS 0.04
#define QUICK_LEAP_SECONDS 0.5
/* An exponential run doubles no more often, so that it can be watched. */
#define DOUBLING_SECONDS 0.2
/* Shorter steps take HashLife as long as this one, and it is not chosen for them. So a run that may
 * go faster is helped up to it. */
#define LEAST_LEAP_SHIFT 4
#define MOST_SHIFT (ZOE_MAX_COUNT_BITS - 64)
#define RATE_SECONDS 0.5

static const int steps_a_second[FRAME_SPEED] = {1, 2, 5, 10, 20, 30};
static const unsigned shifts[EXPONENTIAL_SPEED - FRAME_SPEED] = {0, 1,  2,  3,  4, 6,
                                                                 8, 10, 13, 16, 20};

unsigned speed_shift(int speed) {
    return speed < FRAME_SPEED || speed == EXPONENTIAL_SPEED ? 0 : shifts[speed - FRAME_SPEED];
}

struct figure speed_name(int speed, bool brief) {
    struct figure name;
    unsigned shift = speed_shift(speed);
    if (speed == EXPONENTIAL_SPEED)
        snprintf(name.text, sizeof name.text, brief ? "exp" : "exponential");
    else if (speed < FRAME_SPEED)
        snprintf(name.text, sizeof name.text, "%d%s", steps_a_second[speed],
                 brief ? "/s" : " a second");
    else
        snprintf(name.text, sizeof name.text, "%s%u%s", shift > 10 ? "2^" : "",
                 shift > 10 ? shift : 1U << shift, brief ? "/frame" : " a frame");
    return name;
}

unsigned pace_shift(const struct pace *pace, int speed) {
    unsigned wanted = speed == EXPONENTIAL_SPEED ? MOST_SHIFT : speed_shift(speed);
    return wanted < pace->reach ? wanted : pace->reach;
}

static void adapt_reach(struct pace *pace, int speed, struct step step) {
    double seconds = step.ended - step.started;
    double quick = step.leaping ? QUICK_LEAP_SECONDS : QUICK_SECONDS;
    bool may_grow = speed != EXPONENTIAL_SPEED || step.ended >= pace->grown_at + DOUBLING_SECONDS;
    pace->reach = pace_shift(pace, speed);
    if (seconds > 4 * quick && pace->reach) {
        pace->reach--;
    } else if (step.leaping && pace->reach < LEAST_LEAP_SHIFT && seconds < quick) {
        pace->reach = LEAST_LEAP_SHIFT;
    } else if (seconds < (pace->reach < LEAST_LEAP_SHIFT ? 2 * quick : quick) && step.whole &&
               may_grow) {
        pace->reach++;
        pace->grown_at = step.ended;
    }
}

static void count_rate(struct pace *pace, struct step step) {
    if (!pace->counted_from) {
        pace->counted_from = step.ended;
        return;
    }
    pace->counted += step.generations;
    if (step.ended - pace->counted_from < RATE_SECONDS || !pace->counted)
        return;
    pace->rate = pace->counted / (step.ended - pace->counted_from);
    pace->counted_from = step.ended;
    pace->counted = 0;
}

void pace_record(struct pace *pace, int speed, struct step step) {
    adapt_reach(pace, speed, step);
    count_rate(pace, step);
    double interval = speed < FRAME_SPEED ? 1.0 / steps_a_second[speed] : 0;
    /* Keeps to the beat, unless it was missed altogether. */
    pace->due = (step.started - pace->due < interval ? pace->due : step.started) + interval;
}
