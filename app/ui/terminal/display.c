#include "display.h"

#include "shades.h"
#include "tty.h"
#include "ui/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

/* Mouse clicks, drags and moves in SGR form, and bracketed paste. Terminals that lack one of these
 * private modes ignore it. */
#define MODES_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1006h\033[?2004h"
#define MODES_OFF "\033[?2026l\033[?2004l\033[?1006l\033[?1003l\033[?1002l\033[?1000l"
#define HOLD_SCREEN "\033[?2026h"
#define RELEASE_SCREEN "\033[?2026l"
#define TRUE_COLOUR (1 << 24)
#define UNKNOWN UINT32_MAX

/* A glyph as the terminal has it. Without colour, `paper` is 1 for reverse video. */
struct look {
    uint32_t code, ink, paper, bold;
};

struct display {
    int colours;
    char *entry, *exit;
    struct look *shown, pen;
    int x, y; /* of the cursor */
};

/* Leaves out the pauses, written $<5>, that only hardware terminals needed. */
static void emit(FILE *out, const char *capability) {
    while (capability && *capability) {
        const char *pause = strstr(capability, "$<");
        fwrite(capability, 1, pause ? (size_t)(pause - capability) : strlen(capability), out);
        capability = pause ? strchr(pause, '>') : NULL;
        if (capability)
            capability++;
    }
}

static char *joined(const char *const parts[4]) {
    char *text = NULL;
    size_t length;
    FILE *out = required(open_memstream(&text, &length));
    for (int i = 0; i < 4; i++)
        emit(out, parts[i]);
    fclose(out);
    return required(text);
}

static int count_colours(void) {
    const char *off = getenv("NO_COLOR"), *depth = getenv("COLORTERM");
    if ((off && *off) || max_colors < 8 || !set_a_foreground || !set_a_background)
        return 0;
    bool announced = depth && (!strcmp(depth, "truecolor") || !strcmp(depth, "24bit"));
    int count = tigetnum("colors"); /* max_colors is a short */
    return announced || count >= TRUE_COLOUR ? TRUE_COLOUR : count >= 256 ? 256 : 8;
}

struct display *display_open(void) {
    int problem;
    if (setupterm(NULL, STDOUT_FILENO, &problem) != OK)
        return NULL;
    if (!cursor_address || !exit_attribute_mode) {
        del_curterm(cur_term);
        return NULL;
    }
    struct display *display = required(calloc(1, sizeof *display));
    display->colours = count_colours();
    display->entry = joined((const char *[4]){enter_ca_mode, cursor_invisible, MODES_ON});
    display->exit = joined((const char *[4]){MODES_OFF, exit_attribute_mode, cursor_normal,
                                             exit_ca_mode ? exit_ca_mode : clear_screen});
    return display;
}

void display_close(struct display *display) {
    del_curterm(cur_term);
    free(display->entry);
    free(display->exit);
    free(display->shown);
    free(display);
}

bool display_has_colour(const struct display *display) { return display->colours > 0; }
const char *display_entry(const struct display *display) { return display->entry; }
const char *display_exit(const struct display *display) { return display->exit; }

void display_forget(struct display *display) {
    free(display->shown);
    display->shown = NULL;
}

static struct look look_of(const struct display *display, struct glyph glyph, ui_colour ground) {
    struct look look = {glyph.code, glyph.ink, glyph.paper, glyph.bold};
    if (!display->colours) {
        look.ink = 0;
        look.paper = shades_contrast(glyph.paper, ground);
    } else if (display->colours != TRUE_COLOUR) {
        look.paper = shade_among(glyph.paper, display->colours);
        look.ink = shade_against(glyph.ink, glyph.paper, display->colours);
    }
    if (glyph.code == ' ')
        look.ink = look.bold = 0;
    return look;
}

static void set_colour(const struct display *display, FILE *out, bool ink, uint32_t colour) {
    if (display->colours == TRUE_COLOUR)
        fprintf(out, "\033[%d;2;%u;%u;%um", ink ? 38 : 48, colour >> 16 & 255, colour >> 8 & 255,
                colour & 255);
    else
        emit(out, tiparm(ink ? set_a_foreground : set_a_background, (int)colour));
}

static void set_pen(struct display *display, FILE *out, struct look look) {
    struct look *pen = &display->pen;
    bool blank = look.code == ' ' && pen->bold != UNKNOWN;
    if ((!blank && look.bold != pen->bold) || (!display->colours && look.paper != pen->paper)) {
        emit(out, exit_attribute_mode);
        emit(out, look.bold ? enter_bold_mode : NULL);
        emit(out, !display->colours && look.paper ? enter_reverse_mode : NULL);
        *pen = (struct look){0, UNKNOWN, display->colours ? UNKNOWN : look.paper, look.bold};
    }
    if (display->colours && look.paper != pen->paper)
        set_colour(display, out, false, pen->paper = look.paper);
    if (display->colours && !blank && look.ink != pen->ink)
        set_colour(display, out, true, pen->ink = look.ink);
}

static void write_look(struct display *display, FILE *out, int x, int y, struct look look) {
    if (y == display->y && x > display->x && parm_right_cursor)
        emit(out, tiparm(parm_right_cursor, x - display->x));
    else if (y != display->y || x != display->x)
        emit(out, tiparm(cursor_address, y, x));
    set_pen(display, out, look);
    char bytes[4];
    fwrite(bytes, 1, utf8_put(bytes, look.code), out);
    display->x = x + 1;
    display->y = y;
}

static void write_changes(struct display *display, struct ui_canvas *canvas, FILE *out) {
    int width = canvas->bounds.width, height = canvas->bounds.height;
    /* On such a terminal, writing in the last corner scrolls the screen. */
    int count = width * height - (auto_right_margin && !eat_newline_glitch);
    const struct glyph *glyphs = sheet_at(canvas, 0, 0);
    struct look look = {0};
    for (int i = 0; i < count; i++) {
        if (!i || glyphs[i].code != glyphs[i - 1].code || glyphs[i].ink != glyphs[i - 1].ink ||
            glyphs[i].paper != glyphs[i - 1].paper || glyphs[i].bold != glyphs[i - 1].bold)
            look = look_of(display, glyphs[i], canvas->theme.background);
        if (memcmp(&look, &display->shown[i], sizeof look) == 0)
            continue;
        display->shown[i] = look;
        if (!look.code)
            continue;
        write_look(display, out, i % width, i / width, look);
        if (i + 1 < count && !glyphs[i + 1].code)
            display->y = -1; /* terminals disagree about some wide characters */
    }
}

bool display_show(struct display *display, struct sheet *sheet) {
    struct ui_canvas *canvas = &sheet->backend.canvas;
    if (!display->shown) {
        size_t count = (size_t)canvas->bounds.width * (size_t)canvas->bounds.height + 1;
        display->shown = required(calloc(count, sizeof *display->shown));
        display->pen = (struct look){0, UNKNOWN, UNKNOWN, UNKNOWN};
        display->y = -1;
    }
    char *bytes = NULL;
    size_t length = 0;
    FILE *out = required(open_memstream(&bytes, &length));
    fputs(HOLD_SCREEN, out);
    write_changes(display, canvas, out);
    fputs(RELEASE_SCREEN, out);
    fclose(out);
    bool written = length == strlen(HOLD_SCREEN RELEASE_SCREEN) || tty_write(required(bytes));
    free(bytes);
    return written;
}
