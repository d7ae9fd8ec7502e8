/* Takes the terminal over, and gives it back however the program ends or is suspended. */
#ifndef UI_TERMINAL_TTY_H
#define UI_TERMINAL_TTY_H

#include <stdbool.h>

/* Returns where to read keys from, or -1 if there is no terminal. */
int tty_open(void);
/* Makes it raw. The two are written whenever it is taken and given back, and must outlast it. */
void tty_take(const char *entry, const char *exit);
void tty_close(void);

bool tty_write(const char *text);
/* As Ctrl-Z does in a shell. */
void tty_suspend(void);
/* Acts on the signals that have rung the bell. Returns whether the screen may have changed in size
 * or content. */
bool tty_attend(void);

#endif
