/* Control over a long call from outside it: a stop flag, a deadline and progress. */
#ifndef ZOE_JOB_H
#define ZOE_JOB_H

#include <zoe/integer.h>

/* Any thread may use a job. Wherever a call takes one, NULL means "run to the end". */
typedef struct zoe_job zoe_job;

/* The caller owns the result, which is NULL only when memory has run out. */
ZOE_API zoe_job *zoe_job_new(void);
ZOE_API void zoe_job_free(zoe_job *job);

/* Calls that hold the job return ZOE_STOPPED. Safe in a signal handler. */
ZOE_API void zoe_job_stop(zoe_job *job);
/* Calls that hold the job return ZOE_TIMED_OUT once `seconds` have passed from now. */
ZOE_API void zoe_job_set_deadline(zoe_job *job, double seconds);
/* ZOE_STOPPED, ZOE_TIMED_OUT, or ZOE_OK while work may go on. */
ZOE_API zoe_status zoe_job_check(const zoe_job *job, zoe_error *err);
/* Seconds since the job was made. */
ZOE_API double zoe_job_seconds(const zoe_job *job);
/* The generation that a world advancing under this job last reached; 0 before any has. */
ZOE_API void zoe_job_generation(zoe_job *job, zoe_int *out);

#endif
