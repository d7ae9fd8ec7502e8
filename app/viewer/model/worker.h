/* What the two sides of a session share. */
#ifndef VIEWER_WORKER_H
#define VIEWER_WORKER_H

#include "pace.h"
#include "session.h"
#include "studio.h"

#include <pthread.h>

/* A step may go on so long after the view has changed, since one that is broken off is lost. */
#define GRACE_SECONDS 0.012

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

static inline void queue_init(struct queue *queue) { *queue = (struct queue){NULL, &queue->first}; }

static inline void queue_add(struct queue *queue, struct order *orders) {
    for (*queue->end = orders; *queue->end;)
        queue->end = &(*queue->end)->next;
}

static inline struct order *queue_take_all(struct queue *queue) {
    struct order *orders = queue->first;
    queue_init(queue);
    return orders;
}

/* The thread's body, which takes the session. */
void *session_work(void *self);

#endif
