#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <zoe/zoe.h>

/* From now on, the first request to end the program stops `first`, and the next stops `second`.
 * NULL for both ends that. Either also breaks off a read or write that is waiting. */
void signals_stop_jobs(zoe_job *first, zoe_job *second);

/* Breaks off any waiting read from `seconds` on, so that a deadline is noticed. 0 ends that. */
void signals_break_reads_after(double seconds);

#endif
