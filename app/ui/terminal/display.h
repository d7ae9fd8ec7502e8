/* Brings the terminal's screen up to date with a sheet, writing only what differs. This works from
 * ncurses's terminfo, since its windows cannot use the 24-bit colour that COLORTERM announces. */
#ifndef UI_TERMINAL_DISPLAY_H
#define UI_TERMINAL_DISPLAY_H

#include "sheet.h"

struct display;

/* NULL if TERM names no terminal that can move its cursor. */
struct display *display_open(void);
void display_close(struct display *display);
bool display_has_colour(const struct display *display);

/* What to write to take the screen over, and to give it back. */
const char *display_entry(const struct display *display);
const char *display_exit(const struct display *display);

/* For when what is on the screen is no longer known. */
void display_forget(struct display *display);
/* Writes to standard output, and returns false if that fails. */
bool display_show(struct display *display, struct sheet *sheet);

#endif
