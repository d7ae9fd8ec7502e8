/* A canvas of characters in memory. */
#ifndef UI_TERMINAL_SHEET_H
#define UI_TERMINAL_SHEET_H

#include "ui/backend.h"

struct glyph {
    uint32_t code; /* 0 in the right half of a wide character */
    ui_colour ink, paper;
    bool bold;
};

struct sheet {
    struct ui_backend backend;
    struct glyph *glyphs; /* row by row */
};

/* Sets up a zeroed sheet, or changes its size. The owner frees `glyphs`. */
void sheet_resize(struct sheet *sheet, int width, int height);
/* Lines of UTF-8, without spaces at their ends. The caller frees it. */
char *sheet_text(struct ui_canvas *canvas);

/* For the sheet's painters; the place must be on it. */
struct glyph *sheet_at(struct ui_canvas *canvas, int x, int y);
void sheet_put(struct ui_canvas *canvas, int x, int y, struct glyph glyph);
void sheet_raster(struct ui_canvas *canvas, struct ui_rect seen, const struct ui_raster *raster);

#endif
