/* zoe plot: population against time, as text or as SVG. */
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "source.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#define MOST_COLUMNS 160
#define MOST_ROWS 30

enum { LOG, LOG_TIME, FORMAT, SIZE, THEME };

static const struct option_form own_options[] = {
    [LOG] = {"log", 0, NULL, "put the population on a logarithmic axis"},
    [LOG_TIME] = {"log-time", 0, NULL, "put the generations on one"},
    [FORMAT] = {"format", 0, "NAME", "svg or txt (default: by the extension)"},
    [SIZE] = {"size", 0, "WxH", "in characters, or for SVG in pixels"},
    [THEME] = THEME_OPTION,
    {0},
};

struct plotting {
    const struct call *call;
    const char *path;
    zoe_plot_look look;
    zoe_pattern *pattern;
    zoe_plot *plot;
};

static void suit_terminal(zoe_plot_look *look) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    look->coloured = !(no_colour && *no_colour) && terminal && strcmp(terminal, "dumb") != 0;
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 2) {
        look->width = MIN(size.ws_col, MOST_COLUMNS);
        look->height =
            MIN(size.ws_row - 2, MOST_ROWS); /* the prompt and the command stay in view */
    }
}

static enum outcome take_options(struct plotting *plotting) {
    const struct options *options = plotting->call->options;
    const char *const *own = options->own;
    zoe_plot_look *look = &plotting->look;
    if (!options->gens || !zoe_int_sign(options->gens))
        return COMPLAIN(BAD_USAGE, "plot needs --gens N, of 1 or more");
    plotting->path = options->output ? options->output : "-";
    bool is_piped = is_standard_output(plotting->path);
    int is_text = true;
    if (!is_piped || own[FORMAT])
        PROCEED(picture_choose_format(plotting->path, own[FORMAT],
                                      (const char *[]){"svg", "txt", NULL}, "svg or txt",
                                      &is_text));
    if (is_text)
        look->format = strcmp(nl_langinfo(CODESET), "UTF-8") ? ZOE_PLOT_ASCII : ZOE_PLOT_BRAILLE;
    if (is_text && is_piped && isatty(STDOUT_FILENO))
        suit_terminal(look);
    PROCEED(picture_take_size(own[SIZE], &look->width, &look->height));
    PROCEED(picture_take_theme(own[THEME], &look->theme));
    return picture_check_path(plotting->path, false);
}

static zoe_status write_plot(void *user, int fd, zoe_error *err) {
    const struct plotting *plotting = user;
    return zoe_plot_write(plotting->plot, &plotting->look, fd, err);
}

static enum outcome load_and_plot(struct plotting *plotting) {
    const struct call *call = plotting->call;
    const struct options *options = call->options;
    PROCEED(take_options(plotting));
    PROCEED(source_load(call, options->operands[0], &plotting->pattern));
    zoe_plot_settings settings = {options->gens, options->every, options->own[LOG] != NULL,
                                  options->own[LOG_TIME] != NULL, options->engine};
    zoe_error err;
    if (zoe_plot_new(plotting->pattern, &settings, call->work, &plotting->plot, &err) != ZOE_OK)
        return complain_about(source_title(options->operands[0]), &err);
    struct progress *progress =
        options->given[OPTION_QUIET]
            ? NULL
            : progress_start(call, zoe_pattern_generation(plotting->pattern), options->gens);
    zoe_status status = zoe_plot_run(plotting->plot, call->work, &err);
    progress_end(progress);
    if (status != ZOE_OK) {
        char *generation = required(zoe_int_text(zoe_plot_generation(plotting->plot)));
        say("%s; the plot ends at generation %s", err.message, generation);
        free(generation);
    }
    zoe_context_set_max_memory(call->ctx, SIZE_MAX); /* rather than lose the run */
    PROCEED(picture_save(call, plotting->path, write_plot, plotting,
                         status == ZOE_OK ? NULL : zoe_plot_generation(plotting->plot)));
    return outcome_of(status);
}

static enum outcome perform_plot(const struct call *call) {
    struct plotting plotting = {.call = call};
    enum outcome outcome = load_and_plot(&plotting);
    zoe_plot_free(plotting.plot);
    zoe_pattern_free(plotting.pattern);
    return outcome;
}

const struct command plot_command = {
    .name = "plot",
    .summary = "chart population against time, in the terminal or as SVG",
    .operands = "PATTERN --gens N",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = (const enum option_id[]){OPTION_GENS, OPTION_EVERY, OPTION_OUTPUT, SOURCE_OPTIONS,
                                        OPTION_QUIET, OPTION_MAX_TIME, OPTION_MAX_MEMORY,
                                        OPTION_THREADS, OPTION_ENGINE, OPTION_INSTRUCTION_SET,
                                        OPTION_NO_GPU, OPTION_HELP, OPTION_END},
    .own_options = own_options,
    .description =
        "Charts the population over N generations: in the terminal, or with -o FILE.svg\n"
        "as SVG. For the numbers themselves, use zoe run --every 1 --csv.\n\n" SOURCE_HELP,
    .examples = "  zoe plot r-pentomino --gens 1200\n"
                "  zoe plot acorn --gens 6000 -o acorn.svg\n"
                "  zoe plot max --gens 2^100 --log --log-time\n",
    .perform = perform_plot,
};
