/* The line that shows how far a long run has got. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "command.h"

struct progress;

/* The line is shown only on a terminal, but a failure of the GPU is told of anywhere. It may return
 * NULL, which the others accept. The arguments must outlive the result. */
struct progress *progress_start(const struct call *call, const zoe_int *from, const zoe_int *count);
/* Between these two the line is off the screen, so that other output can go there. */
void progress_hide(struct progress *progress);
void progress_allow(struct progress *progress);
void progress_end(struct progress *progress);

#endif
