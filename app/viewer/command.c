/* zoe view: the viewer and editor. */
#include "cli/folders.h"
#include "cli/source.h"
#include "viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum { WINDOW, THEME, RUN };

static enum outcome check_theme(const char *name) {
    char names[200] = "";
    const char *known = NULL;
    for (size_t i = 0, length = 0; (known = viewer_theme_name(i)); i++) {
        if (!name || strcasecmp(name, known) == 0)
            return DONE;
        length += (size_t)snprintf(names + length, sizeof names - length, i ? ", %s" : "%s", known);
    }
    return COMPLAIN(BAD_USAGE, "--theme: \"%.40s\" is not one of %s", name, names);
}

/* For when there was no chance to ask. Macrocell holds any pattern. */
static void rescue(const zoe_pattern *pattern) {
    char stamp[32], name[80], *path = NULL;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&(time_t){time(NULL)}));
    snprintf(name, sizeof name, "unsaved-%s-%d.mc", stamp, (int)getpid());
    zoe_error err;
    if (ui_user_path(UI_STATE_FOLDER, name, &path, &err) == ZOE_OK &&
        zoe_pattern_save(pattern, path, (zoe_format){ZOE_FORMAT_MACROCELL}, false, NULL, &err) ==
            ZOE_OK)
        say("the unsaved edits are in %s", path);
    else
        complain_about("the unsaved edits", &err);
    free(path);
}

static enum outcome perform_view(const struct call *call) {
    const struct options *options = call->options;
    struct viewer_setup setup = {.theme = options->own[THEME], .running = options->own[RUN]};
    setup.argument = options->operand_count ? options->operands[0] : NULL;
    PROCEED(check_theme(setup.theme));
    PROCEED(source_load(call, setup.argument ? setup.argument : "x = 0, y = 0\n!", &setup.pattern));

    struct ui *ui = NULL;
    enum outcome outcome =
        ui_open((struct ui_setup){options->own[WINDOW] ? UI_WINDOW : UI_TERMINAL, "zoe"}, &ui);
    if (outcome != DONE) {
        zoe_pattern_free(setup.pattern);
        return outcome;
    }
    struct viewer *viewer = viewer_new(ui, call, setup);
    outcome = ui_run(ui, viewer_screen(viewer));
    zoe_pattern *unsaved = NULL;
    zoe_error failure = viewer_free(viewer, &unsaved);
    ui_close(ui);
    if (unsaved)
        rescue(unsaved);
    zoe_pattern_free(unsaved);
    return failure.status == ZOE_OK ? outcome : complain_about("view", &failure);
}

const struct command view_command = {
    .name = "view",
    .summary = "watch and edit a pattern, in the terminal or a window",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .options = (const enum option_id[]){SOURCE_OPTIONS, OPTION_MAX_MEMORY, OPTION_THREADS,
                                        OPTION_ENGINE, OPTION_HELP, OPTION_END},
    .own_options =
        (const struct option_form[]){
            [WINDOW] = {"window", 'w', NULL, "open a window instead of using the terminal"},
            [THEME] = {"theme", 0, "NAME", "the colours to start with; t tries the others"},
            [RUN] = {"run", 0, NULL, "start running at once"},
            {0},
        },
    .description =
        "Shows a pattern, runs it and lets you edit it. With none, it opens on a\n"
        "library. The main keys are on the screen, and ? lists the rest.\n\n" SOURCE_HELP,
    .examples = "  zoe view\n"
                "  zoe view acorn --run --window\n"
                "  zoe view random:200x100 --rule :T200,100\n"
                "  zoe view spectrum\n",
    .perform = perform_view,
};
