/* How a board ends. Playing, skipping and --headless all get their figures from here. */
#ifndef LIFEPLUS_VERDICT_H
#define LIFEPLUS_VERDICT_H

#include "support.h"

#define LP_MOST_GENERATIONS 1000000000
#define LP_CURVE_POINTS 128

enum lp_ending { LP_UNDECIDED, LP_GAME_OVER, LP_HOMEOSTASIS };

struct lp_verdict {
    enum lp_ending ending;
    /* The first with nothing alive, or of the loop, or once settled; else the last looked at. */
    int64_t generations;
    int64_t period;                /* the shortest; 0 if undecided */
    int64_t alive;                 /* at `generations` */
    double spread;                 /* the area of the box round them */
    int64_t most_alive;            /* in the loop, which is what scores */
    int64_t peak;                  /* in the whole game, if asked for */
    double curve[LP_CURVE_POINTS]; /* of the population, from the start to `generations` */
    size_t curve_count;
    zoe_pattern *last; /* at `generations` */
    zoe_fate *fate;    /* on the unbounded board only */
};

struct lp_inquiry {
    int64_t max_generations; /* 0 for as many as a bounded amount of work allows */
    bool wants_peak;         /* which means counting every generation */
};

/* lp_verdict_free is due whatever the status. */
zoe_status lp_judge(const zoe_pattern *start, struct lp_inquiry inquiry, zoe_job *job,
                    struct lp_verdict *out, zoe_error *err);
void lp_verdict_free(struct lp_verdict *verdict);

/* The generation by which a player has seen the ending for themselves. */
int64_t lp_curtain(const struct lp_verdict *verdict);

/* "Game Over", and a sentence that says when and how. */
const char *lp_ending_title(enum lp_ending ending);
struct lp_words lp_story(const struct lp_verdict *verdict);

#endif
