#include "session.h"

#include "pace.h"
#include "studio.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* A step may go on so long after the view has changed, since one that is broken off is lost. */
#define GRACE_SECONDS 0.012
#define WAYPOINT_LEAD 64
/* A run is taken to last so many more steps, when the engine is chosen. */
#define EXPECTED_STEPS 300

enum activity { ORDERED_WORK, TRAVELLING, RUNNING };

struct queue {
    struct order *first, **end;
};

struct session {
    struct ui *ui;
    pthread_t thread;
    struct studio studio; /* these three are the thread's own */
    struct frame *drafted;
    struct queue done;

    pthread_mutex_t lock; /* guards the rest; the thread holds it except while it works */
    pthread_cond_t roused;
    struct lens lens;
    bool running, closing;
    int speed;
    struct pace pace;
    struct queue orders, replies;
    struct frame *ready;
    bool ready_is_new, view_is_stale;
    zoe_job *job; /* of the work in hand */
    enum activity activity;
};

static void queue_init(struct queue *queue) { *queue = (struct queue){NULL, &queue->first}; }

static void queue_add(struct queue *queue, struct order *orders) {
    for (*queue->end = orders; *queue->end;)
        queue->end = &(*queue->end)->next;
}

static struct order *queue_take_all(struct queue *queue) {
    struct order *orders = queue->first;
    queue_init(queue);
    return orders;
}

/* Gives up the lock until end_work. A stop carries over from one stage of an order to the next. */
static zoe_job *begin_work(struct session *session, enum activity activity) {
    zoe_job *job = session->job = session->job ? session->job : required(zoe_job_new());
    session->activity = activity;
    bool hurried = activity != ORDERED_WORK && session->view_is_stale;
    zoe_job_set_deadline(job, hurried ? GRACE_SECONDS : INFINITY);
    pthread_mutex_unlock(&session->lock);
    return job;
}

static void end_work(struct session *session) {
    pthread_mutex_lock(&session->lock);
    session->activity = ORDERED_WORK;
}

static void report_failure(struct session *session, const zoe_error *err) {
    struct order *failure = order_new(ORDER_RUN, NULL);
    failure->status = err->status;
    failure->err = *err;
    queue_add(&session->done, failure);
    session->running = false;
}

static void publish(struct session *session) {
    struct frame *frame = session->drafted;
    session->view_is_stale = false;
    if (session->studio.document.editor) {
        lens_copy(&frame->lens, &session->lens);
        frame->rate = session->running ? session->pace.rate : 0;
        zoe_error err;
        pthread_mutex_unlock(&session->lock);
        studio_review_fate(&session->studio);
        zoe_status status = studio_capture(&session->studio, frame, &err);
        pthread_mutex_lock(&session->lock);
        if (status != ZOE_OK)
            report_failure(session, &err);
        session->drafted = session->ready;
        session->ready = frame;
        session->ready_is_new = true;
    }
    queue_add(&session->replies, queue_take_all(&session->done));
    ui_wake(session->ui);
}

static zoe_status advance(struct session *session, enum activity activity, const zoe_int *count,
                          zoe_error *err) {
    zoe_status status = studio_start(&session->studio, begin_work(session, ORDERED_WORK), err);
    end_work(session);
    TRY(status);
    if (activity == RUNNING && (!session->running || session->orders.first))
        return ZOE_STOPPED;
    zoe_world *world = session->studio.document.world;
    SCRATCH(expected);
    zoe_int_scale(expected, count, activity == RUNNING ? EXPECTED_STEPS : 1, 0, 1);
    zoe_world_expect(world, expected);
    status = zoe_world_advance(world, count, begin_work(session, activity), err);
    end_work(session);
    return status;
}

/* Breaks off for a frame whenever the view changes. */
static zoe_status run_to(struct session *session, const zoe_int *target, zoe_error *err) {
    SCRATCH(count);
    for (;;) {
        zoe_int_subtract(count, target, document_generation(&session->studio.document));
        zoe_status status = zoe_int_sign(count) > 0 ? advance(session, TRAVELLING, count, err) : 0;
        if (status != ZOE_TIMED_OUT)
            return status;
        publish(session);
    }
}

static zoe_status go_back(struct session *session, const zoe_int *target, zoe_error *err) {
    struct document *document = &session->studio.document;
    zoe_status status = document_rewind(document, target, begin_work(session, ORDERED_WORK), err);
    end_work(session);
    TRY(status);
    SCRATCH(waypoint);
    zoe_int_offset(waypoint, target, -WAYPOINT_LEAD, 0);
    if (zoe_int_compare(waypoint, document_generation(document)) <= 0)
        return ZOE_OK;
    TRY(run_to(session, waypoint, err));
    document_leave_waypoint(document, begin_work(session, ORDERED_WORK));
    end_work(session);
    return ZOE_OK;
}

static zoe_status travel(struct session *session, struct order *order) {
    struct document *document = &session->studio.document;
    SCRATCH(distance);
    zoe_int *target = order->count;
    if (order->sign) {
        zoe_int_scale(target, target, order->sign, 0, 1);
        zoe_int_add(target, target, document_generation(document));
    }
    zoe_int_subtract(distance, target, document_generation(document));
    if (zoe_int_sign(distance) < 0)
        TRY(go_back(session, target, &order->err));
    zoe_status status = run_to(session, target, &order->err);
    /* What was born or died in a leap would mislead. */
    document->epoch += number_clamped(distance, 2) != 1;
    return status;
}

static void obey(struct session *session) {
    struct order *order = session->orders.first;
    if (!(session->orders.first = order->next))
        queue_init(&session->orders);
    order->next = NULL;
    if (order->status == ZOE_OK && order->kind == ORDER_TRAVEL) {
        order->status = travel(session, order);
    } else if (order->status == ZOE_OK) {
        order->status = order_perform(order, &session->studio, begin_work(session, ORDERED_WORK));
        end_work(session);
    }
    queue_add(&session->done, order);
    /* A stroke's many orders share a frame, but each step gets its own, for the trails. */
    if (!session->orders.first || order->kind < ORDER_DAB)
        publish(session);
}

static void run_step(struct session *session) {
    struct document *document = &session->studio.document;
    int speed = session->speed;
    SCRATCH(count);
    SCRATCH(before);
    zoe_int_offset(count, count, 1, pace_shift(&session->pace, speed));
    zoe_int_copy(before, document_generation(document));
    zoe_error err;
    struct step step = {.started = ui_now()};
    zoe_status status = advance(session, RUNNING, count, &err);
    zoe_int_subtract(count, document_generation(document), before);
    step.ended = ui_now();
    step.generations = zoe_int_roughly(count);
    step.whole = status == ZOE_OK;
    step.leaping = document->world && zoe_world_engine(document->world) == ZOE_ENGINE_HASH;
    pace_record(&session->pace, speed, step);
    if (status != ZOE_OK && status != ZOE_STOPPED && status != ZOE_TIMED_OUT)
        report_failure(session, &err);
    publish(session);
}

static void sleep_until(struct session *session, double time) {
    if (isinf(time)) {
        pthread_cond_wait(&session->roused, &session->lock);
        return;
    }
    struct timespec until = {(time_t)time, (long)((time - floor(time)) * 1e9)};
    pthread_cond_clockwait(&session->roused, &session->lock, CLOCK_MONOTONIC, &until);
}

static void do_next(struct session *session) {
    bool may_step = session->running && !session->ready_is_new && session->studio.document.editor;
    double step_at = may_step ? session->pace.due : INFINITY, now = ui_now();
    double ask_at = studio_fate_is_due(&session->studio, session->running);
    if (session->orders.first) {
        obey(session);
    } else if (ask_at <= now) {
        studio_ask_fate(&session->studio, begin_work(session, ORDERED_WORK));
        end_work(session);
    } else if (step_at <= now) {
        run_step(session);
    } else if (session->view_is_stale) {
        publish(session);
    } else {
        sleep_until(session, fmin(step_at, ask_at));
    }
    zoe_job_free(session->job);
    session->job = NULL;
}

static void *serve(void *self) {
    struct session *session = self;
    pthread_mutex_lock(&session->lock);
    while (!session->closing || session->orders.first)
        do_next(session);
    pthread_mutex_unlock(&session->lock);
    return NULL;
}

struct session *session_new(const struct call *call, struct ui *ui) {
    struct session *session = required(calloc(1, sizeof *session));
    session->ui = ui;
    studio_init(&session->studio, call, ui);
    session->drafted = frame_new();
    session->ready = frame_new();
    session->lens.camera = camera_new();
    queue_init(&session->done);
    queue_init(&session->orders);
    queue_init(&session->replies);
    pthread_mutex_init(&session->lock, NULL);
    pthread_cond_init(&session->roused, NULL);
    return required(pthread_create(&session->thread, NULL, serve, session) ? NULL : session);
}

static void rouse_and_unlock(struct session *session) {
    pthread_cond_signal(&session->roused);
    pthread_mutex_unlock(&session->lock);
}

void session_cancel(struct session *session) {
    pthread_mutex_lock(&session->lock);
    for (struct order *order = session->orders.first; order; order = order->next)
        if (order->kind != ORDER_ADOPT && order->kind != ORDER_DAB && order->kind != ORDER_STROKE)
            order->status = ZOE_STOPPED;
    if (session->job)
        zoe_job_stop(session->job);
    rouse_and_unlock(session);
}

void session_free(struct session *session, zoe_pattern **unsaved) {
    pthread_mutex_lock(&session->lock);
    session->closing = true;
    pthread_mutex_unlock(&session->lock);
    session_cancel(session);
    pthread_join(session->thread, NULL);

    struct document *document = &session->studio.document;
    if (unsaved && document->editor && document_is_unsaved(document))
        zoe_editor_snapshot(document->editor, unsaved, NULL);
    queue_add(&session->replies, session->done.first);
    for (struct order *order = session->replies.first, *next = NULL; order; order = next) {
        next = order->next;
        order_free(order);
    }
    studio_clear(&session->studio);
    frame_free(session->drafted);
    frame_free(session->ready);
    camera_free(&session->lens.camera);
    pthread_cond_destroy(&session->roused);
    pthread_mutex_destroy(&session->lock);
    free(session);
}

void session_direct(struct session *session, const struct lens *lens, bool running, int speed) {
    pthread_mutex_lock(&session->lock);
    if (!session->view_is_stale && !lenses_match(&session->lens, lens)) {
        session->view_is_stale = true;
        if (session->activity != ORDERED_WORK)
            zoe_job_set_deadline(session->job, GRACE_SECONDS);
    }
    if (running != session->running || speed != session->speed) {
        session->pace = (struct pace){.reach = session->pace.reach};
        if (session->activity == RUNNING)
            zoe_job_stop(session->job);
    }
    lens_copy(&session->lens, lens);
    session->running = running;
    session->speed = speed;
    rouse_and_unlock(session);
}

void session_post(struct session *session, struct order *order) {
    pthread_mutex_lock(&session->lock);
    queue_add(&session->orders, order);
    if (session->activity == RUNNING)
        zoe_job_stop(session->job);
    rouse_and_unlock(session);
}

struct order *session_collect(struct session *session, struct frame **frame) {
    pthread_mutex_lock(&session->lock);
    if (session->ready_is_new) {
        struct frame *shown = *frame;
        *frame = session->ready;
        session->ready = shown;
        session->ready_is_new = false;
    }
    struct order *replies = queue_take_all(&session->replies);
    rouse_and_unlock(session);
    return replies;
}

struct verdict session_verdict(struct session *session) {
    return oracle_verdict(session->studio.oracle);
}

bool session_progress(struct session *session, zoe_int *generation) {
    pthread_mutex_lock(&session->lock);
    bool travelling = session->activity == TRAVELLING;
    if (travelling)
        zoe_job_generation(session->job, generation);
    pthread_mutex_unlock(&session->lock);
    return travelling && zoe_int_sign(generation);
}
