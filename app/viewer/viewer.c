/* The viewer's life, and the order in which it hears of things. */
#include "draw/draw.h"
#include "input/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void resize(struct viewer *viewer) {
    struct ui_canvas *canvas = ui_canvas(viewer->ui);
    struct ui_rect board = layout_of(canvas).board;
    struct ui_dots unit = ui_dots_per_unit(canvas, true);
    struct camera *camera = &viewer->lens.camera;
    camera->textual = !canvas->graphical;
    camera->size[ACROSS] = board.width * unit.x;
    camera->size[DOWN] = board.height * unit.y;
    if (viewer->fitted)
        fit_view(viewer, true);
}

static void dispatch(struct viewer *viewer, const struct ui_event *event) {
    if (event->kind == UI_CLOSE)
        depart(viewer, NULL);
    else if (event->kind == UI_DROP && !dialog_takes_path(viewer->dialog.kind))
        depart(viewer, order_new(ORDER_OPEN, event->text));
    else if (viewer->dialog.kind)
        handle_dialog(viewer, event);
    else if (event->kind == UI_PASTE)
        give_order(viewer, order_new(ORDER_PARSE, event->text));
    else if (event->kind == UI_KEY)
        handle_key(viewer, event->key);
    else
        handle_mouse(viewer, event);
}

static void put_off(struct backlog *backlog, struct ui_event event) {
    event.text = event.text ? required(strdup(event.text)) : NULL;
    backlog->events = required(realloc(backlog->events, (backlog->count + 1) * sizeof event));
    backlog->events[backlog->count++] = event;
}

/* Without `viewer`, the events are dropped. */
static void work_off(struct backlog *backlog, struct viewer *viewer) {
    while (backlog->first < backlog->count && !(viewer && viewer->awaited)) {
        struct ui_event *event = &backlog->events[backlog->first++];
        if (viewer && !viewer->has_quit)
            dispatch(viewer, event);
        free((char *)event->text);
    }
    if (backlog->first == backlog->count) {
        free(backlog->events);
        *backlog = (struct backlog){0};
    }
}

static void collect(struct viewer *viewer) {
    struct order *order = session_collect(viewer->session, &viewer->frame);
    viewer->verdict = session_verdict(viewer->session);
    const struct lens *seen = &viewer->frame->lens;
    if (viewer->lens.tracking && lenses_match(&viewer->lens, seen))
        camera_copy(&viewer->lens.camera, &seen->camera);
    for (struct order *next = NULL; order; order = next) {
        next = order->next;
        order->next = NULL;
        handle_reply(viewer, order);
    }
    keep_in_view(viewer);
    work_off(&viewer->backlog, viewer);
}

static void receive_input(struct viewer *viewer, const struct ui_event *event) {
    int key = event->kind == UI_KEY ? event->key : 0;
    bool stops = key == UI_ESCAPE || (key == ' ' && !viewer->dialog.kind);
    if (is_long_busy(viewer) && (stops || event->kind == UI_CLOSE)) {
        session_cancel(viewer->session);
        work_off(&viewer->backlog, NULL);
        viewer->drag = NO_DRAG;
        if (stops)
            return;
    }
    if (!viewer->awaited)
        dispatch(viewer, event);
    else if (event->kind != UI_MOVE)
        put_off(&viewer->backlog, *event);
}

/* A running title would cost the window manager a frame of its own. */
static void name_window(struct viewer *viewer) {
    const struct frame *frame = viewer->frame;
    char title[sizeof viewer->window_title], figures[100] = "running";
    if (!viewer->running)
        snprintf(figures, sizeof figures, "generation %s, population %s",
                 figure_of(frame->generation, 15).text, figure_of(frame->population, 15).text);
    snprintf(title, sizeof title, "%.120s%s - %s - zoe", viewer->title, frame->unsaved ? "*" : "",
             figures);
    if (strcmp(title, viewer->window_title) != 0)
        ui_set_title(viewer->ui, memcpy(viewer->window_title, title, sizeof title));
}

static void direct_session(struct viewer *viewer) {
    const struct ui_canvas *canvas = ui_canvas(viewer->ui);
    struct lens *lens = &viewer->lens;
    lens->shaded = canvas->coloured && !is_braille(&lens->camera) &&
                   (lens->shows_active || look_at(viewer->look).shading != SHADING_NONE);
    session_direct(viewer->session, lens, viewer->running && viewer->drag != DRAG_STROKE,
                   viewer->speed);
}

static void handle(void *self, const struct ui_event *event) {
    struct viewer *viewer = self;
    if (event->kind == UI_RESIZE)
        resize(viewer);
    else if (event->kind == UI_WAKE)
        collect(viewer);
    else if (event->kind != UI_TICK)
        receive_input(viewer, event);
    request_preview(viewer);
    direct_session(viewer);
    name_window(viewer);
    ui_canvas(viewer->ui)->theme = chrome_of(look_at(viewer->look));
}

struct ui_screen viewer_screen(struct viewer *viewer) {
    return (struct ui_screen){viewer, handle, draw_viewer};
}

struct viewer *viewer_new(struct ui *ui, const struct call *call, struct viewer_setup setup) {
    struct viewer *viewer = required(malloc(sizeof *viewer));
    char *folder = getcwd(NULL, 0);
    *viewer = (struct viewer){
        .ui = ui,
        .session = session_new(call, ui, setup.backup_path),
        .frame = frame_new(),
        .title = required(strdup("")),
        .folder = folder ? folder : required(strdup("/")),
        .lens.camera = camera_new(),
        .look_was_named = setup.theme,
        .shows_lines = true,
        .speed = USUAL_SPEED,
        .speed_before_leap = USUAL_SPEED,
        .ink = 1,
        .density = call->options->density,
        .cursor = rect_new(),
        .anchor = rect_new(),
        .selection = rect_new(),
    };
    viewer->look = viewer->chosen_look = setup.theme ? look_named(setup.theme) : 0;
    struct order *order = order_new(ORDER_ADOPT, setup.argument);
    order->pattern = setup.pattern;
    give_order(viewer, order);
    if (setup.running || !setup.argument)
        put_off(&viewer->backlog, (struct ui_event){UI_KEY, .key = setup.argument ? ' ' : 'l'});
    return viewer;
}

struct viewer_ending viewer_free(struct viewer *viewer) {
    struct viewer_ending ending = {viewer->failure};
    ending.has_edits = session_free(viewer->session, !viewer->has_quit, &ending.backup);
    work_off(&viewer->backlog, NULL);
    close_dialog(viewer);
    order_free(viewer->departure);
    frame_free(viewer->frame);
    camera_free(&viewer->lens.camera);
    rect_free(&viewer->cursor);
    rect_free(&viewer->anchor);
    rect_free(&viewer->selection);
    zoe_pattern_free(viewer->clip);
    free(viewer->title);
    free(viewer->credits);
    free(viewer->path);
    free(viewer->folder);
    free(viewer);
    return ending;
}
