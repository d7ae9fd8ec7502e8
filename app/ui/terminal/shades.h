/* Colours on terminals that have 256, 8 or none. */
#ifndef UI_TERMINAL_SHADES_H
#define UI_TERMINAL_SHADES_H

#include "ui/canvas.h"

/* The number of the nearest of the terminal's `count` colours. */
uint32_t shade_among(ui_colour colour, int count);
/* The same, but never so that ink which showed on its paper vanishes into it. */
uint32_t shade_against(ui_colour ink, ui_colour paper, int count);
/* Whether one is much lighter than the other. */
bool shades_contrast(ui_colour a, ui_colour b);

#endif
