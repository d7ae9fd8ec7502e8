/* How other threads and signal handlers rouse the event loop. There is one bell, as there is one
 * set of signal handlers. */
#ifndef UI_BELL_H
#define UI_BELL_H

#include <stdbool.h>

/* Returns an eventfd, or -1. Until it closes, the ENDING_SIGNALS ring the bell, besides
 * whatever handlers they had. */
int bell_open(void);
void bell_close(void);
/* Safe in a signal handler. */
void bell_ring(void);
/* Whether one of those signals has come. */
bool bell_tolled(void);

#endif
