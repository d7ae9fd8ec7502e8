#ifndef BASE_JOB_H
#define BASE_JOB_H

#include "base/integer.h"

#include <zoe/job.h>

/* Both accept a NULL job. A check reads the clock if the job has a deadline, so hot loops make
 * one every few microseconds' work at most. */
zoe_status job_check(const zoe_job *job, zoe_error *err);
void job_report_generation(zoe_job *job, const mpz_t generation);

#endif
