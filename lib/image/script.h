/* Which generations a film shows, and how its frame moves. */
#ifndef IMAGE_SCRIPT_H
#define IMAGE_SCRIPT_H

#include "pattern/pattern.h"

#include <zoe/image.h>

struct script {
    zoe_int generations, step;
    size_t steps; /* of which the last may be shorter */
    bool loops;   /* the last generation looks as the first does */
    bool is_gun;  /* which loops only once its stream has filled the frame */
    /* The frame moves by `shift` in `period` generations. */
    mpz_t shift[2], period;
};

void script_init(struct script *script);
void script_clear(struct script *script);
zoe_status script_plan(struct script *script, const zoe_pattern *pattern, const zoe_film *film,
                       zoe_job *job, zoe_error *err);

/* The generations that have passed after that many steps. */
void script_time(const struct script *script, size_t steps, mpz_t out);
/* How far the frame has moved by then, in units of which a cell has `scale`. */
void script_travel(const struct script *script, size_t steps, enum axis axis, uint32_t scale,
                   mpz_t out);

#endif
