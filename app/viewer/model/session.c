/* The screen's side of a session. Only session_free waits for work. */
#include "worker.h"

#include <stdlib.h>

struct session *session_new(const struct call *call, struct ui *ui, const char *backup_path) {
    struct session *session = required(calloc(1, sizeof *session));
    session->ui = ui;
    studio_init(&session->studio, call, ui);
    session->studio.backup.path = backup_path;
    session->drafted = frame_new();
    session->ready = frame_new();
    session->lens.camera = camera_new();
    queue_init(&session->done);
    queue_init(&session->orders);
    queue_init(&session->replies);
    pthread_mutex_init(&session->lock, NULL);
    pthread_cond_init(&session->roused, NULL);
    return required(pthread_create(&session->thread, NULL, session_work, session) ? NULL : session);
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

bool session_free(struct session *session, bool rescue, zoe_error *err) {
    pthread_mutex_lock(&session->lock);
    session->closing = true;
    pthread_mutex_unlock(&session->lock);
    session_cancel(session);
    pthread_join(session->thread, NULL);

    struct document *document = &session->studio.document;
    struct backup *backup = &session->studio.backup;
    bool unsaved = rescue && document->editor && document_is_unsaved(document);
    if (!unsaved)
        backup_remove(backup);
    else if (backup->path)
        backup_write(backup, document, err);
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
    return unsaved;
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
