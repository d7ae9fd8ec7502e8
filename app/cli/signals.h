#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <zoe/zoe.h>

/* Requests to end the program. Batch schedulers send the last three ahead of a kill. */
#define ENDING_SIGNALS SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2

/* From now on, any request to end the program stops `first`, and a second Ctrl-C stops `second`.
 * NULL for both ends that. Either also breaks off a read or write that is waiting. */
void signals_stop_jobs(zoe_job *first, zoe_job *second);

/* `ulimit -t` kills with no warning. This brings SIGXCPU a little earlier, to leave time to save.
 */
void signals_warn_before_cpu_limit(void);

/* Breaks off any waiting read from `seconds` on, so that a deadline is noticed. 0 ends that. */
void signals_break_reads_after(double seconds);

#endif
