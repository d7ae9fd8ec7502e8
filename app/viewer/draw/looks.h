/* The viewer's themes: the library's, and some that show more than a still picture can. */
#ifndef VIEWER_LOOKS_H
#define VIEWER_LOOKS_H

#include "ui/canvas.h"
#include "viewer/model/frame.h"

enum shading { SHADING_NONE, SHADING_TRAILS, SHADING_CHANGES };

struct look {
    const char *name;
    const zoe_theme *theme;
    enum shading shading;
    ui_colour active; /* the tint of active cells */
    bool bare;        /* it has no grid lines, but while a tool is in use */
};

size_t look_count(void);
struct look look_at(size_t index);
/* look_count() if there is none. */
size_t look_named(const char *name);

/* For the panels, bars and dialogs. */
struct ui_theme chrome_of(struct look look);
/* The colour of each of the frame's bytes. */
void paint_palette(struct look look, const struct frame *frame, ui_colour *palette);

/* In the terminal, cells that are smaller than half a character are drawn in braille. */
static inline bool is_braille(const struct camera *camera) {
    return camera->textual && camera->zoom <= 0;
}

#endif
