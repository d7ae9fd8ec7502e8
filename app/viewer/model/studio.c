#include "studio.h"

#include <math.h>
#include <stdio.h>

/* Edits often come in runs, so their fate is sought only after such a rest. */
#define REST_SECONDS 0.2
#define FIRST_PATIENCE 5.0
/* A run is not held up to look again into the fate of more cells than this. */
#define MOST_CELLS_ASKED_AGAIN 1e6
#define LONGEST_FOLLOWED_PERIOD 4096

void studio_init(struct studio *studio, const struct call *call, struct ui *ui) {
    *studio = (struct studio){
        .options = *call->options,
        .ctx = call->ctx,
        .document.engine = call->options->engine,
        .oracle = oracle_new(ui),
        .course = {.camera = camera_new(), .generation = number_new(0)},
        .generation_shown = number_new(0),
    };
    studio->options.reading = (zoe_read_options){.places = call->options->reading.places};
    studio->options.text = NULL;
    studio->options.seed = studio->seed;
}

void studio_reseed(struct studio *studio) {
    snprintf(studio->seed, sizeof studio->seed, "%.0f", ui_now() * 1e6);
}

void studio_clear(struct studio *studio) {
    oracle_free(studio->oracle);
    document_close(&studio->document);
    camera_free(&studio->course.camera);
    zoe_int_free(studio->course.generation);
    trails_forget(&studio->trails);
    zoe_int_free(studio->generation_shown);
}

void studio_review_fate(struct studio *studio) {
    if (studio->story_shown == studio->document.story)
        return;
    studio->story_shown = studio->document.story;
    oracle_ask(studio->oracle, NULL);
    studio->ask_at = ui_now() + REST_SECONDS;
    studio->patience = FIRST_PATIENCE;
    if (!studio->course.chosen)
        studio->course.motion.period = 0;
}

double studio_fate_is_due(const struct studio *studio, bool running) {
    if (studio->story_asked != studio->document.story)
        return studio->ask_at;
    if (!running || !studio->graph.count ||
        studio->graph.populations[studio->graph.count - 1] > MOST_CELLS_ASKED_AGAIN)
        return INFINITY;
    struct verdict verdict = oracle_verdict(studio->oracle);
    bool passed = zoe_int_roughly(document_generation(&studio->document)) > verdict.holds_from;
    return verdict.state == VERDICT_UNKNOWN && passed ? studio->ask_at : INFINITY;
}

static void ask(struct studio *studio, zoe_pattern *pattern) {
    oracle_ask(studio->oracle, pattern);
    studio->story_asked = studio->document.story;
    studio->ask_at = ui_now() + studio->patience;
    studio->patience *= 2;
}

void studio_ask_fate(struct studio *studio) {
    zoe_pattern *pattern = NULL;
    document_snapshot(&studio->document, NULL, &pattern, NULL);
    ask(studio, pattern);
}

zoe_status studio_start(struct studio *studio, zoe_job *job, zoe_error *err) {
    zoe_pattern *start = NULL;
    zoe_status status = document_start(&studio->document, job, &start, err);
    studio_review_fate(studio);
    if (start && studio->story_asked != studio->document.story)
        ask(studio, start);
    else
        zoe_pattern_free(start);
    return status;
}

static void set_course(struct course *course, struct motion motion, const zoe_rect *box,
                       const zoe_int *generation) {
    course->motion = motion;
    camera_centre_on(&course->camera, box);
    zoe_int_copy(course->generation, generation);
}

zoe_status studio_follow(struct studio *studio, const zoe_rect *rect, zoe_job *job,
                         zoe_error *err) {
    studio->course.motion.period = 0;
    studio->course.chosen = false;
    if (!rect)
        return ZOE_OK;
    zoe_pattern *ship = NULL;
    zoe_fate *fate = NULL;
    TRY(document_settle(&studio->document, job, err));
    TRY(zoe_editor_copy(studio->document.editor, rect, &ship, err));
    zoe_status status = zoe_fate_find(ship, LONGEST_FOLLOWED_PERIOD, job, &fate, err);
    zoe_pattern_free(ship);
    TRY(status);
    set_course(&studio->course, motion_of(fate), rect, document_generation(&studio->document));
    zoe_fate_free(fate);
    studio->course.chosen = studio->course.motion.period;
    return studio->course.chosen ? ZOE_OK
                                 : FAIL(err, ZOE_E_RANGE, "the selection is not a spaceship");
}

/* A known speed gives a steady picture. Until there is one, the box's middle has to do. */
static void seek_course(struct studio *studio, const struct frame *frame) {
    struct verdict verdict = oracle_verdict(studio->oracle);
    bool holds = zoe_int_roughly(frame->generation) >= verdict.holds_from;
    set_course(&studio->course, holds ? verdict.motion : (struct motion){0}, &frame->box,
               frame->generation);
    /* A puffer's box takes in its smoke, so its head is reckoned from where the run began. */
    zoe_editor *editor = studio->document.editor;
    zoe_extent extent;
    if (!studio->course.motion.period || verdict.holds_from > 0 ||
        zoe_editor_measure(editor, &extent, NULL) != ZOE_OK)
        return;
    zoe_rect start = rect_new();
    rect_set_extent(&start, extent);
    set_course(&studio->course, verdict.motion, &start, zoe_editor_generation(editor));
    rect_free(&start);
}

static void follow(struct studio *studio, struct frame *frame) {
    const struct course *course = &studio->course;
    if (!course->motion.period && !rect_is_empty(&frame->box))
        seek_course(studio, frame);
    for (int axis = ACROSS; axis <= DOWN; axis++) {
        zoe_int *centre = frame->lens.camera.centre[axis];
        zoe_int_subtract(centre, frame->generation, course->generation);
        zoe_int_scale(centre, centre, CELL_PARTS, 0, 1);
        zoe_int_scale(centre, centre, course->motion.shift[axis], 0,
                      (uint64_t)course->motion.period);
        zoe_int_add(centre, centre, course->camera.centre[axis]);
    }
}

static void shade(struct studio *studio, struct frame *frame) {
    frame->shaded = frame->lens.shaded && !frame->view.shrink && zoe_rule_states(frame->rule) == 2;
    if (!frame->shaded || studio->epoch_shown != studio->document.epoch)
        trails_forget(&studio->trails);
    bool stepped = zoe_int_compare(frame->generation, studio->generation_shown) != 0;
    if (frame->shaded)
        trails_apply(&studio->trails, &frame->view, stepped, frame->cells);
    if (frame->shaded && frame->lens.shows_active)
        trails_mark_active(&studio->trails, zoe_rule_grid(frame->rule), frame->cells);
    studio->epoch_shown = studio->document.epoch;
    zoe_int_copy(studio->generation_shown, frame->generation);
}

zoe_status studio_capture(struct studio *studio, struct frame *frame, zoe_error *err) {
    struct document *document = &studio->document;
    zoe_rule_free(frame->rule);
    frame->rule = zoe_rule_share(zoe_editor_rule(document->editor));
    frame->unsaved = document_is_unsaved(document);
    frame->engine = document->world ? zoe_engine_name(zoe_world_engine(document->world)) : NULL;
    frame->view = (zoe_view){frame->area.x, frame->area.y};
    zoe_int_copy(frame->generation, document_generation(document));

    zoe_extent extent;
    TRY(document_measure(document, &extent, err));
    zoe_int_copy(frame->population, extent.population);
    rect_set_extent(&frame->box, extent);
    graph_add(&studio->graph, zoe_int_roughly(frame->generation),
              zoe_int_roughly(frame->population));
    frame->graph = studio->graph;

    if (frame->lens.tracking == TRACK_MOTION)
        follow(studio, frame);
    else if (frame->lens.tracking == TRACK_BOX)
        camera_fit(&frame->lens.camera, &frame->box, zoe_rule_grid(frame->rule), false);
    frame_lay_out(frame);
    zoe_status status = document_sample(document, &frame->view, frame->cells, err);
    if (status != ZOE_OK)
        frame->view.width = frame->view.height = 0;
    shade(studio, frame);
    return status;
}
