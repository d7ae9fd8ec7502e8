/* The session's thread: orders first, then the run, and otherwise sleep. */
#include "worker.h"

#include <math.h>
#include <time.h>

#define WAYPOINT_LEAD 64
/* A run is taken to last so many more steps, when the engine is chosen. */
#define EXPECTED_STEPS 300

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
    /* What was born or died in a leap would mislead, and so would a graph with a gap. */
    if (!order->sign)
        session->studio.graph.count = 0;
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
    double backup_at = backup_is_due(&session->studio.backup, &session->studio.document);
    if (session->orders.first) {
        obey(session);
    } else if (backup_at <= now) {
        begin_work(session, ORDERED_WORK);
        backup_update(&session->studio.backup, &session->studio.document);
        end_work(session);
    } else if (ask_at <= now) {
        begin_work(session, ORDERED_WORK);
        studio_ask_fate(&session->studio);
        end_work(session);
    } else if (step_at <= now) {
        run_step(session);
    } else if (session->view_is_stale) {
        publish(session);
    } else {
        sleep_until(session, fmin(step_at, fmin(ask_at, backup_at)));
    }
    zoe_job_free(session->job);
    session->job = NULL;
}

void *session_work(void *self) {
    struct session *session = self;
    pthread_mutex_lock(&session->lock);
    while (!session->closing || session->orders.first)
        do_next(session);
    pthread_mutex_unlock(&session->lock);
    return NULL;
}
