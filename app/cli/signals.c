#include "signals.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <time.h>

/* A terminal and a wrapper such as timeout may each pass on the same keypress. */
#define REPEAT_NANOSECONDS 250000000

static _Atomic(zoe_job *) jobs[2];
static _Atomic int64_t first_request;

static void on_request_to_end(int number) {
    (void)number;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t now = time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
    if (!first_request)
        first_request = now;
    zoe_job *job = jobs[now - first_request > REPEAT_NANOSECONDS];
    if (job)
        zoe_job_stop(job);
}

static void on_alarm(int number) { (void)number; }

void signals_stop_jobs(zoe_job *first, zoe_job *second) {
    jobs[0] = first;
    jobs[1] = second;
    struct sigaction stop = {.sa_handler = on_request_to_end}, hang_up;
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &stop, NULL);
    /* The write fails instead, and is reported like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_break_reads_after(double seconds) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    int64_t microseconds = (int64_t)ceil(seconds * 1e6);
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000},
                              .it_interval = {0, 100000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}
