#include "oracle.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 15
#define MOST_KINDS_LISTED 12

struct oracle {
    struct ui *ui;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t asked;
    zoe_pattern *question;
    zoe_job *job; /* of the search in hand */
    struct verdict verdict;
    bool closing;
};

struct motion motion_of(const zoe_fate *fate) {
    struct motion motion = {0};
    bool moves = fate->speed && fate->dx && fate->dy && fate->period &&
                 zoe_int_get(fate->dx, &motion.shift[ACROSS]) &&
                 zoe_int_get(fate->dy, &motion.shift[DOWN]) &&
                 zoe_int_get(fate->period, &motion.period);
    return moves ? motion : (struct motion){0};
}

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t size,
                                                         const char *format, ...) {
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

#define APPEND(array, ...) append(array, sizeof(array), __VA_ARGS__)

static void word_headline(struct verdict *verdict, const zoe_fate *fate, const char *generation) {
    bool at_once = fate->lifespan && !zoe_int_sign(fate->lifespan);
    switch (fate->kind) {
    case ZOE_FATE_UNKNOWN:
        APPEND(verdict->headline, "fate unknown to generation %s", generation);
        return;
    case ZOE_FATE_DIES:
        APPEND(verdict->headline, at_once ? "empty" : "dies at generation %s", generation);
        return;
    case ZOE_FATE_SETTLES:
        APPEND(verdict->headline, at_once ? "settled" : "settles at generation %s", generation);
        return;
    case ZOE_FATE_GROWS:
        APPEND(verdict->headline, "grows for ever: %s", fate->source ? fate->source : "no period");
        break;
    default:
        APPEND(verdict->headline, "%s",
               fate->kind == ZOE_FATE_STILL ? "still life" : zoe_fate_name(fate->kind));
        if (!at_once)
            APPEND(verdict->headline, " from generation %s", generation);
    }
    if (fate->period && fate->kind != ZOE_FATE_STILL)
        APPEND(verdict->headline, ", period %s", figure_of(fate->period, 12).text);
    if (fate->speed)
        APPEND(verdict->headline, ", %s", fate->speed);
}

static void word_details(struct verdict *verdict, const zoe_fate *fate) {
    for (size_t i = 0; i < fate->census_count && i < MOST_KINDS_LISTED; i++) {
        const zoe_census_entry *entry = &fate->census[i];
        APPEND(verdict->details, "%s%" PRIu64 " × %.32s", i ? "\n" : "", entry->count,
               entry->name ? entry->name : entry->apgcode);
    }
    if (fate->census_count > MOST_KINDS_LISTED)
        APPEND(verdict->details, "\nand %zu more kinds", fate->census_count - MOST_KINDS_LISTED);
}

static struct verdict find_verdict(const zoe_pattern *pattern, zoe_job *job) {
    struct verdict verdict = {VERDICT_UNKNOWN};
    zoe_fate *fate = NULL;
    zoe_error err;
    if (zoe_fate_find(pattern, 0, job, &fate, &err) != ZOE_OK) {
        APPEND(verdict.headline, "fate unknown");
        APPEND(verdict.details, "%s", err.message);
        return verdict;
    }
    SCRATCH(generation);
    zoe_int_set(generation, fate->generations_examined);
    zoe_int_add(generation, fate->lifespan ? fate->lifespan : generation,
                zoe_pattern_generation(pattern));
    word_headline(&verdict, fate, figure_of(generation, 12).text);
    word_details(&verdict, fate);
    verdict.state = fate->kind == ZOE_FATE_UNKNOWN ? VERDICT_UNKNOWN : VERDICT_FOUND;
    verdict.motion = motion_of(fate);
    verdict.holds_from = fate->kind == ZOE_FATE_GROWS ? 0 : zoe_int_roughly(generation);
    zoe_fate_free(fate);
    return verdict;
}

/* Is called, and returns, with the lock held. */
static void answer(struct oracle *oracle) {
    zoe_pattern *pattern = oracle->question;
    zoe_job *job = oracle->job = required(zoe_job_new());
    oracle->question = NULL;
    pthread_mutex_unlock(&oracle->lock);
    struct verdict verdict = find_verdict(pattern, job);
    zoe_pattern_free(pattern);
    pthread_mutex_lock(&oracle->lock);
    if (zoe_job_check(job, NULL) == ZOE_OK) {
        oracle->verdict = verdict;
        ui_wake(oracle->ui);
    }
    oracle->job = NULL;
    zoe_job_free(job);
}

static void *serve(void *self) {
    struct oracle *oracle = self;
    /* On Linux this is the thread's own, and passes to the threads that it starts. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
    pthread_mutex_lock(&oracle->lock);
    while (!oracle->closing) {
        if (oracle->question)
            answer(oracle);
        else
            pthread_cond_wait(&oracle->asked, &oracle->lock);
    }
    pthread_mutex_unlock(&oracle->lock);
    return NULL;
}

struct oracle *oracle_new(struct ui *ui) {
    struct oracle *oracle = required(calloc(1, sizeof *oracle));
    oracle->ui = ui;
    pthread_mutex_init(&oracle->lock, NULL);
    pthread_cond_init(&oracle->asked, NULL);
    return required(pthread_create(&oracle->thread, NULL, serve, oracle) ? NULL : oracle);
}

void oracle_ask(struct oracle *oracle, zoe_pattern *pattern) {
    pthread_mutex_lock(&oracle->lock);
    zoe_pattern *unasked = oracle->question;
    oracle->question = pattern;
    oracle->verdict = (struct verdict){VERDICT_SOUGHT};
    if (oracle->job)
        zoe_job_stop(oracle->job);
    pthread_cond_signal(&oracle->asked);
    pthread_mutex_unlock(&oracle->lock);
    zoe_pattern_free(unasked);
}

void oracle_free(struct oracle *oracle) {
    pthread_mutex_lock(&oracle->lock);
    oracle->closing = true;
    pthread_mutex_unlock(&oracle->lock);
    oracle_ask(oracle, NULL);
    pthread_join(oracle->thread, NULL);
    pthread_cond_destroy(&oracle->asked);
    pthread_mutex_destroy(&oracle->lock);
    free(oracle);
}

struct verdict oracle_verdict(struct oracle *oracle) {
    pthread_mutex_lock(&oracle->lock);
    struct verdict verdict = oracle->verdict;
    pthread_mutex_unlock(&oracle->lock);
    return verdict;
}
