/* The terminal back end, and the hidden one, which is the same with no terminal under it. */
#include "decoder.h"
#include "display.h"
#include "tty.h"
#include "ui/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <math.h>
#include <nettle/base64.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define LARGEST_SIDE 2000
/* How long to wait for the rest of a key's sequence, and of a paste. */
#define ESCAPE_SECONDS 0.025
#define PASTE_SECONDS 10

struct terminal {
    struct sheet sheet;
    struct display *display; /* NULL if hidden */
    struct decoder decoder;
    int input, bell;
    bool lost;
    char bytes[1 << 16];
    size_t start, end; /* of what is not yet decoded */
    double last_read;
};

static void follow_size(struct terminal *terminal) {
    struct ui_rect bounds = terminal->sheet.backend.canvas.bounds;
    struct winsize size;
    /* A size of nothing means that it is not known. */
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row)
        bounds = (struct ui_rect){0, 0, size.ws_col, size.ws_row};
    sheet_resize(&terminal->sheet, ui_min(bounds.width, LARGEST_SIDE),
                 ui_min(bounds.height, LARGEST_SIDE));
    display_forget(terminal->display);
}

static enum ui_arrival next_decoded(struct terminal *terminal, bool stale, struct ui_event *out) {
    enum ui_arrival arrival;
    size_t used;
    do {
        arrival = decode(&terminal->decoder, terminal->bytes + terminal->start,
                         terminal->end - terminal->start, stale, &used, out);
        terminal->start += used;
    } while (arrival == UI_NOTHING && used);
    if (arrival != UI_EVENT || out->kind != UI_KEY || out->key != (UI_CTRL | 'z'))
        return arrival;
    tty_suspend();
    return UI_NOTHING;
}

/* Returns whether there are new bytes. */
static bool read_more(struct terminal *terminal, double seconds) {
    struct pollfd sources[] = {{terminal->bell, POLLIN}, {terminal->input, POLLIN}};
    if (poll(sources, 2, seconds < 0 ? -1 : (int)ceil(fmin(seconds, 3600) * 1000)) <= 0)
        return false;
    if (sources[0].revents)
        eventfd_read(terminal->bell, &(eventfd_t){0});
    if (!sources[1].revents)
        return false;
    terminal->end -= terminal->start;
    memmove(terminal->bytes, terminal->bytes + terminal->start, terminal->end);
    terminal->start = 0;
    ssize_t count = read(terminal->input, terminal->bytes + terminal->end,
                         sizeof terminal->bytes - terminal->end);
    if (count <= 0) {
        terminal->lost = count == 0 || (errno != EINTR && errno != EAGAIN);
        return false;
    }
    terminal->end += (size_t)count;
    terminal->last_read = ui_now();
    return true;
}

static enum ui_arrival wait_for_event(struct ui_backend *self, double seconds,
                                      struct ui_event *out) {
    struct terminal *terminal = (struct terminal *)self;
    if (terminal->lost)
        return UI_LOST;
    if (terminal->display && tty_attend()) {
        follow_size(terminal);
        *out = (struct ui_event){.kind = UI_RESIZE};
        return UI_EVENT;
    }
    enum ui_arrival arrival = next_decoded(terminal, false, out);
    if (arrival != UI_NOTHING)
        return arrival;
    double stale_at = INFINITY;
    if (terminal->decoder.pasting || terminal->start < terminal->end) {
        stale_at =
            terminal->last_read + (terminal->decoder.pasting ? PASTE_SECONDS : ESCAPE_SECONDS);
        seconds = fmin(seconds < 0 ? INFINITY : seconds, fmax(0, stale_at - ui_now()));
    }
    bool fresh = read_more(terminal, seconds);
    return next_decoded(terminal, !fresh && ui_now() >= stale_at, out);
}

static void present(struct ui_backend *self) {
    struct terminal *terminal = (struct terminal *)self;
    if (terminal->display && !display_show(terminal->display, &terminal->sheet))
        terminal->lost = true;
}

/* The title is the shell's, and not every terminal could put it back. */
static void keep_title(struct ui_backend *self, const char *title) { (void)self, (void)title; }

/* By default, tmux ignores OSC 52 from the programs in it. */
static bool copy_to_tmux(const char *text) {
    const char *server = getenv("TMUX");
    int ends[2];
    if (!server || !*server || pipe2(ends, O_CLOEXEC))
        return false;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    char *arguments[] = {"tmux", "load-buffer", "-w", "-", NULL};
    bool started = posix_spawnp(&child, "tmux", &files, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    for (size_t left = strlen(text); started && left;) {
        ssize_t count = write(ends[1], text, left);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            break;
        text += count;
        left -= (size_t)count;
    }
    close(ends[1]);
    int status = -1;
    while (started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    return status == 0 && !*text;
}

static enum ui_copied copy(struct ui_backend *self, const char *text) {
    if (!((struct terminal *)self)->display)
        return UI_NOT_COPIED;
    if (copy_to_tmux(text))
        return UI_COPIED_TO_TMUX;
    size_t length = strlen(text);
    char *encoded = required(calloc(BASE64_ENCODE_RAW_LENGTH(length) + 1, 1));
    base64_encode_raw(encoded, length, (const uint8_t *)text);
    tty_write("\033]52;c;");
    tty_write(encoded);
    tty_write("\a");
    free(encoded);
    return UI_SENT_TO_TERMINAL;
}

static bool refuse_paste(struct ui_backend *self) {
    (void)self;
    return false;
}

static void close_terminal(struct ui_backend *self) {
    struct terminal *terminal = (struct terminal *)self;
    if (terminal->input >= 0)
        tty_close();
    if (terminal->display)
        display_close(terminal->display);
    free(terminal->decoder.paste);
    free(terminal->sheet.glyphs);
    free(terminal);
}

static bool attach(struct terminal *terminal, zoe_error *err) {
    terminal->input = tty_open();
    if (terminal->input < 0) {
        snprintf(err->message, sizeof err->message,
                 "there is no terminal to draw on; run this in one, or add --window");
        return false;
    }
    terminal->display = display_open();
    if (!terminal->display) {
        const char *name = getenv("TERM");
        snprintf(err->message, sizeof err->message,
                 "cannot draw on a terminal of type \"%s\"; set TERM, as to xterm-256color, or add "
                 "--window",
                 name ? name : "");
        return false;
    }
    struct ui_canvas *canvas = &terminal->sheet.backend.canvas;
    canvas->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    canvas->coloured = display_has_colour(terminal->display);
    tty_take(display_entry(terminal->display), display_exit(terminal->display));
    follow_size(terminal);
    return true;
}

struct ui_backend *ui_open_terminal(struct ui_setup setup, int bell, zoe_error *err) {
    struct terminal *terminal = required(calloc(1, sizeof *terminal));
    struct ui_backend *backend = &terminal->sheet.backend;
    *backend = (struct ui_backend){{.unicode = true, .coloured = true},
                                   wait_for_event,
                                   present,
                                   keep_title,
                                   copy,
                                   refuse_paste,
                                   close_terminal};
    terminal->input = -1;
    terminal->bell = bell;
    sheet_resize(&terminal->sheet, setup.width, setup.height);
    if (setup.kind == UI_HIDDEN_TERMINAL || attach(terminal, err))
        return backend;
    close_terminal(backend);
    return NULL;
}
