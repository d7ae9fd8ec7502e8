/* Moving pictures. The pattern runs twice: once to find the frame that holds it, and once in it. */
#include "base/error.h"
#include "image/script.h"
#include "image/writers.h"

#include <math.h>

#define USUAL_SIDE 720
/* In hundredths of a second. Browsers slow down any shorter delay. */
#define LEAST_DELAY 2
#define LAST_PICTURE_DELAY 100
/* A gun's frame takes in what it fires in as many generations as it is wide, and these. */
#define GUN_LEAD 64
/* Generations that the slowest of usual ships need to cross a cell, with some to spare. */
#define CROSSING_TIME 16
/* A reach is small if the box is this many times as long. */
#define SMALL_REACH_RATIO 32

struct shoot {
    const zoe_pattern *pattern;
    const zoe_look *look;
    const zoe_film *film;
    zoe_job *job;
    zoe_error *err;
    struct script script;
    zoe_world *world;
    struct extent box; /* of the cells at all times, as seen from the moving frame */
    struct frame frame;
    mpz_t home[2]; /* where the frame starts */
    zoe_int scratch[2];
    struct buffer pictures[3]; /* the first, and then the others in turn */
    uint8_t *picture;          /* being drawn */
    struct gif *gif;
};

static zoe_status restart(struct shoot *shoot) {
    zoe_world_free(shoot->world);
    shoot->world = NULL;
    TRY(zoe_world_new(shoot->pattern, shoot->film->engine, shoot->job, &shoot->world, shoot->err));
    zoe_world_expect(shoot->world, &shoot->script.generations);
    return ZOE_OK;
}

/* From the step before. */
static zoe_status take_step(struct shoot *shoot, size_t step) {
    mpz_ptr count = shoot->scratch[0].value, before = shoot->scratch[1].value;
    script_time(&shoot->script, step, count);
    script_time(&shoot->script, step - 1, before);
    mpz_sub(count, count, before);
    return zoe_world_advance(shoot->world, &shoot->scratch[0], shoot->job, shoot->err);
}

static zoe_status widen_box(struct shoot *shoot, size_t step) {
    zoe_extent now;
    TRY(zoe_world_measure(shoot->world, &now, shoot->err));
    bool was_empty = !zoe_int_sign(&shoot->box.size[AXIS_X]);
    for (int axis = AXIS_X; axis <= AXIS_Y && zoe_int_sign(now.population); axis++) {
        mpz_ptr start = shoot->box.start[axis].value, size = shoot->box.size[axis].value;
        mpz_ptr first = shoot->scratch[0].value, end = shoot->scratch[1].value;
        script_travel(&shoot->script, step, axis, 1, first);
        mpz_sub(first, (axis == AXIS_X ? now.x : now.y)->value, first);
        mpz_add(end, first, (axis == AXIS_X ? now.width : now.height)->value);
        mpz_add(size, size, start); /* for now, the box's end */
        if (was_empty || mpz_cmp(first, start) < 0)
            mpz_set(start, first);
        if (was_empty || mpz_cmp(end, size) > 0)
            mpz_set(size, end);
        mpz_sub(size, size, start);
    }
    return ZOE_OK;
}

/* Advances by `factor` times the sum of the box's sides, and `more`. */
static zoe_status advance_by_box(struct shoot *shoot, unsigned long factor, unsigned long more) {
    zoe_int *count = &shoot->scratch[0];
    zoe_int_add(count, &shoot->box.size[AXIS_X], &shoot->box.size[AXIS_Y]);
    mpz_mul_ui(count->value, count->value, factor);
    mpz_add_ui(count->value, count->value, more);
    return zoe_world_advance(shoot->world, count, shoot->job, shoot->err);
}

/* Widens the box by as far as cells could spread, if that is too little to be worth a rehearsal. */
static bool widen_box_by_reach(struct shoot *shoot) {
    const zoe_rule *rule = shoot->pattern->rule;
    mpz_ptr reach = shoot->scratch[0].value, least = shoot->scratch[1].value;
    /* A triangular neighbourhood reaches twice its range. */
    mpz_mul_si(reach, shoot->script.generations.value,
               rule->family == FAMILY_RANGED ? 2 * rule->ranged.range : 1);
    mpz_mul_ui(least, reach, SMALL_REACH_RATIO);
    if (grid_is_bounded(&rule->grid) || mpz_sgn(shoot->script.shift[AXIS_X]) ||
        mpz_sgn(shoot->script.shift[AXIS_Y]) || mpz_cmp(shoot->box.size[AXIS_X].value, least) < 0 ||
        mpz_cmp(shoot->box.size[AXIS_Y].value, least) < 0)
        return false;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_sub(shoot->box.start[axis].value, shoot->box.start[axis].value, reach);
        mpz_addmul_ui(shoot->box.size[axis].value, reach, 2);
    }
    return true;
}

/* Leaves the world at the film's start. */
static zoe_status rehearse(struct shoot *shoot) {
    TRY(restart(shoot));
    TRY(widen_box(shoot, 0));
    if (shoot->script.is_gun) {
        TRY(advance_by_box(shoot, 1, GUN_LEAD));
        TRY(widen_box(shoot, 0));
        return advance_by_box(shoot, CROSSING_TIME, 0);
    }
    if (widen_box_by_reach(shoot))
        return ZOE_OK;
    size_t step = 0;
    while (step < shoot->script.steps &&
           !frame_is_settled(shoot->pattern->rule, &shoot->box, shoot->look)) {
        TRY(take_step(shoot, ++step));
        TRY(widen_box(shoot, step));
    }
    return step ? restart(shoot) : ZOE_OK;
}

static void keep_row(void *user, uint32_t y, const uint8_t *pixels) {
    const struct shoot *shoot = user;
    size_t width = shoot->frame.size[AXIS_X];
    memcpy(shoot->picture + y * width, pixels, width);
}

static zoe_status draw(struct shoot *shoot, size_t step) {
    struct frame *frame = &shoot->frame;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        script_travel(&shoot->script, step, axis, frame->scale, frame->start[axis]);
        mpz_fdiv_q_2exp(frame->start[axis], frame->start[axis], frame->shrink);
        mpz_add(frame->start[axis], frame->start[axis], shoot->home[axis]);
    }
    struct buffer *picture = &shoot->pictures[step ? 1 + step % 2 : 0];
    if (!buffer_resize(frame->ctx, picture, (size_t)frame->size[AXIS_X] * frame->size[AXIS_Y]))
        return FAIL_MEMORY(shoot->err);
    shoot->picture = picture->data;
    return frame_each_row(frame, (struct subject){.world = shoot->world}, keep_row, shoot,
                          shoot->job, shoot->err);
}

/* A loop of a few pictures would only flicker at the rate of a long one. */
static int delay_of(const struct shoot *shoot) {
    double rate = shoot->film->frames_per_second;
    rate = rate > 0 ? rate : MIN(2 + (double)shoot->script.steps, 20);
    return (int)lround(MAX(MIN(100 / rate, UINT16_MAX), LEAST_DELAY));
}

static zoe_status record(struct shoot *shoot, struct sink *sink) {
    const struct script *script = &shoot->script;
    struct frame *frame = &shoot->frame;
    TRY(script_plan(&shoot->script, shoot->pattern, shoot->film, shoot->job, shoot->err));
    TRY(rehearse(shoot));
    TRY(frame_choose(frame, shoot->pattern->rule, &shoot->box, shoot->look, USUAL_SIDE,
                     shoot->err));
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        mpz_set(shoot->home[axis], frame->start[axis]);
    TRY(gif_open(frame, sink, &shoot->gif, shoot->err));
    for (size_t step = 0; step + script->loops <= script->steps; step++) {
        if (step)
            TRY(take_step(shoot, step));
        TRY(draw(shoot, step));
        /* A film that has come back to its start runs on into it. Any other rests at its end. */
        bool is_last = step == script->steps;
        if (is_last && step &&
            memcmp(shoot->picture, shoot->pictures[0].data, shoot->pictures[0].size) == 0)
            break;
        TRY(gif_add(shoot->gif, shoot->picture,
                    MAX(delay_of(shoot), is_last ? LAST_PICTURE_DELAY : 0), shoot->err));
    }
    return ZOE_OK;
}

zoe_status zoe_film_write(const zoe_pattern *pattern, const zoe_look *look, const zoe_film *film,
                          int fd, zoe_job *job, zoe_error *err) {
    struct sink *sink = sink_open(fd, false, job, err);
    if (!sink)
        return FAIL_MEMORY(err);
    struct shoot shoot = {pattern, look ? look : &(zoe_look){0}, film ? film : &(zoe_film){0}, job,
                          err};
    script_init(&shoot.script);
    extent_init(&shoot.box);
    frame_init(&shoot.frame, pattern->tree.ctx);
    for (int i = 0; i < 2; i++)
        mpz_inits(shoot.home[i], shoot.scratch[i].value, NULL);
    zoe_status status = record(&shoot, sink);
    gif_close(shoot.gif);
    for (int i = 0; i < 2; i++)
        mpz_clears(shoot.home[i], shoot.scratch[i].value, NULL);
    for (size_t i = 0; i < COUNT_OF(shoot.pictures); i++)
        buffer_free(pattern->tree.ctx, &shoot.pictures[i]);
    frame_clear(&shoot.frame);
    extent_clear(&shoot.box);
    zoe_world_free(shoot.world);
    script_clear(&shoot.script);
    return sink_close(sink, status);
}
