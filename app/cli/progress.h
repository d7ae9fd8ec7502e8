/* The line that shows how far a long run has got. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <zoe/zoe.h>

struct progress;

/* NULL, which the others accept, unless standard error is a terminal. The arguments must outlive
 * the result. */
struct progress *progress_start(zoe_job *job, const zoe_int *from, const zoe_int *count);
/* Between these two the line is off the screen, so that other output can go there. */
void progress_hide(struct progress *progress);
void progress_allow(struct progress *progress);
void progress_end(struct progress *progress);

#endif
