/* Giving orders, and acting on them when they come back. */
#include "cli/source.h"
#include "input.h"
#include "viewer/draw/looks.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void replace_text(char **text, const char *value) {
    char *copy = value ? required(strdup(value)) : NULL;
    free(*text);
    *text = copy;
}

static bool is_stroke(const struct order *order) {
    return order->kind == ORDER_DAB || order->kind == ORDER_STROKE;
}

void give_order(struct viewer *viewer, struct order *order) {
    if (!viewer->travels_out && order->kind != ORDER_PREVIEW)
        viewer->busy_since = ui_now();
    if (is_stroke(order))
        viewer->strokes_out++;
    else if (order->kind == ORDER_TRAVEL)
        viewer->travels_out++;
    else if (order->kind != ORDER_PREVIEW)
        viewer->awaited = order;
    /* A pause must reach the session no later than the order that it is for. */
    if (!viewer->running)
        session_direct(viewer->session, &viewer->lens, false, viewer->speed);
    order->status = ZOE_OK;
    session_post(viewer->session, order);
}

struct order *order_on_selection(const struct viewer *viewer, enum order_kind kind) {
    struct order *order = order_new(kind, NULL);
    rect_copy(&order->rect, &viewer->selection);
    return order;
}

void settle_departure(struct viewer *viewer, bool goes_ahead) {
    struct order *order = viewer->departure;
    viewer->has_quit = goes_ahead && viewer->wants_to_quit;
    viewer->departure = NULL;
    viewer->wants_to_quit = false;
    if (viewer->has_quit)
        ui_quit(viewer->ui);
    if (goes_ahead && order) {
        viewer->running = false;
        if (viewer->travels_out)
            session_cancel(viewer->session);
        give_order(viewer, order);
    } else {
        order_free(order);
    }
}

void depart(struct viewer *viewer, struct order *order) {
    close_dialog(viewer);
    order_free(viewer->departure);
    viewer->departure = order;
    viewer->wants_to_quit = !order;
    if (viewer->frame->unsaved || viewer->strokes_out)
        open_dialog(viewer, QUESTION_UNSAVED);
    else
        settle_departure(viewer, true);
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void describe(struct viewer *viewer, const struct order *order) {
    const zoe_pattern *pattern = order->pattern;
    const char *name = zoe_pattern_name(pattern), *author = zoe_pattern_author(pattern);
    const char *argument = order->kind == ORDER_TYPE ? NULL : order->text;
    bool is_file = argument && !order->builtin && access(argument, F_OK) == 0;
    replace_text(&viewer->path, is_file ? argument : NULL);
    viewer->path_is_ours = false;
    replace_text(&viewer->title, is_file                               ? file_name(argument)
                                 : *name                               ? name
                                 : argument && !strchr(argument, '\n') ? source_title(argument)
                                                                       : "Untitled");
    free(viewer->credits);
    if (asprintf(&viewer->credits, "%s%s%s%s%s", is_file ? name : "", is_file && *name ? "\n" : "",
                 author, *author ? "\n" : "", zoe_pattern_comments(pattern)) < 0)
        viewer->credits = required(NULL);

    /* The two home computers' programs come in their own looks. */
    const zoe_builtin *builtin = argument && !is_file ? zoe_builtin_find(argument) : NULL;
    size_t own = look_named(order->kind == ORDER_TYPE ? "zx81" : builtin ? builtin->name : "");
    viewer->look = own < look_count() && !viewer->look_was_named ? own : viewer->chosen_look;
    viewer->look_was_named = false;
}

static void show_opened(struct viewer *viewer, const struct order *order) {
    ui_dismiss_toast(viewer->ui);
    describe(viewer, order);
    viewer->lens.tracking = TRACK_NOTHING;
    viewer->speed = ui_min(viewer->speed, FRAME_SPEED);
    viewer->has_cursor = false;
    deselect(viewer);
    fit_view(viewer, true);
    choose_tool(viewer, zoe_int_sign(viewer->frame->population) ? TOOL_MOVE : TOOL_DRAW);
}

static void keep_clip(struct viewer *viewer, struct order *order) {
    zoe_pattern_free(viewer->clip);
    viewer->clip = order->pattern;
    order->pattern = NULL;
}

static bool same_rule(const zoe_rule *a, const zoe_rule *b) {
    size_t length = strcspn(zoe_rule_name(a), ":");
    return length == strcspn(zoe_rule_name(b), ":") &&
           !strncmp(zoe_rule_name(a), zoe_rule_name(b), length);
}

/* On a board with nothing to lose, a paste is opened whole, with its rule and credits. Text that
 * names no rule reads as Life, so that must not displace a rule that the user chose. */
static void show_pasted(struct viewer *viewer, struct order *order) {
    const struct frame *frame = viewer->frame;
    const zoe_rule *rule = zoe_pattern_rule(order->pattern);
    bool is_life = !strcmp(zoe_rule_name(rule), "B3/S23");
    if (!zoe_int_sign(zoe_pattern_extent(order->pattern).population)) {
        ui_toast(viewer->ui, UI_BAD, "The paste has no cells");
    } else if (!zoe_int_sign(frame->population) && !frame->unsaved &&
               (!is_life || !strcmp(zoe_rule_name(frame->rule), "B3/S23"))) {
        struct order *adoption = order_new(ORDER_ADOPT, NULL);
        adoption->pattern = order->pattern;
        order->pattern = NULL;
        depart(viewer, adoption);
    } else {
        if (!is_life && !same_rule(rule, frame->rule))
            ui_toast(viewer->ui, UI_PLAIN, "The paste is for %s; R changes the rule",
                     zoe_rule_name(rule));
        keep_clip(viewer, order);
        start_pasting(viewer);
    }
}

static void show_copied(struct viewer *viewer, struct order *order) {
    keep_clip(viewer, order);
    static const char *const endings[] = {
        [UI_NOT_COPIED] = ", for this viewer only: the clipboard did not take it",
        [UI_COPIED] = " as RLE",
        [UI_COPIED_TO_TMUX] = " as RLE, to tmux's buffer",
        [UI_SENT_TO_TERMINAL] = "; as RLE too, if the terminal allows OSC 52"};
    const char *ending = order->text ? endings[ui_copy(viewer->ui, order->text)]
                                     : ", for this viewer only: it is too large for RLE";
    const zoe_int *population = zoe_pattern_extent(viewer->clip).population;
    ui_toast(viewer->ui, UI_GOOD, "%s %s %s%s", order->kind == ORDER_CUT ? "Cut" : "Copied",
             figure_of(population, 15).text, cell_or_cells(population), ending);
}

static void show_saved(struct viewer *viewer, const struct order *order) {
    replace_text(&viewer->path, order->text);
    replace_text(&viewer->title, file_name(order->text));
    viewer->path_is_ours = true;
    ui_toast(viewer->ui, UI_GOOD, "Saved %s", order->text);
    settle_departure(viewer, true);
}

static void show_result(struct viewer *viewer, struct order *order) {
    char warning[256] = "";
    if (order->pattern)
        sscanf(zoe_pattern_warnings(order->pattern), "%255[^\n]", warning);
    if (order->kind <= ORDER_BLANK)
        show_opened(viewer, order);
    else if (order->kind == ORDER_PARSE)
        show_pasted(viewer, order);
    else if (order->kind == ORDER_TURN_CLIP)
        keep_clip(viewer, order);
    else if (order->kind == ORDER_COPY || order->kind == ORDER_CUT)
        show_copied(viewer, order);
    else if (order->kind == ORDER_SAVE)
        show_saved(viewer, order);
    else if (order->kind == ORDER_TURN)
        rect_copy(&viewer->selection, &order->rect);
    if (order->kind == ORDER_FOLLOW) {
        viewer->lens.tracking = TRACK_MOTION;
        deselect(viewer);
    }
    if (order->kind == ORDER_RULE && strchr(order->text, ':'))
        fit_view(viewer, true);
    if (*warning)
        ui_toast(viewer->ui, UI_BAD, "Warning: %s", warning);
}

static void word_failure(const struct order *order, char *out, size_t size) {
    const char *subject = order->kind == ORDER_OPEN || order->kind == ORDER_SAVE ? order->text
                          : order->kind == ORDER_PARSE                           ? "Paste"
                                                                                 : NULL;
    char line[32] = "";
    if (order->err.line)
        snprintf(line, sizeof line, ", line %llu", (unsigned long long)order->err.line);
    if (subject)
        snprintf(out, size, "%.200s%s: %s", file_name(subject), line, order->err.message);
    else
        snprintf(out, size, "%c%s", toupper((unsigned char)*order->err.message),
                 order->err.message + (*order->err.message != '\0'));
}

/* Returns whether the dialog has taken the order. */
static bool show_failure(struct viewer *viewer, struct order *order) {
    struct dialog *dialog = &viewer->dialog;
    if (order->status == ZOE_STOPPED) {
        if (order->kind == ORDER_SAVE)
            settle_departure(viewer, false);
        ui_toast(viewer->ui, UI_PLAIN, "Stopped");
        return false;
    }
    char message[sizeof dialog->message];
    word_failure(order, message, sizeof message);
    if (order->kind != ORDER_SAVE && order->kind != ORDER_RULE) {
        viewer->running = viewer->running && order->kind != ORDER_RUN;
        ui_toast(viewer->ui, UI_BAD, "%s", message);
        return false;
    }
    bool saving = order->kind == ORDER_SAVE, asks = order->unsuited && !order->force;
    open_dialog(viewer, saving ? (asks ? QUESTION_REPLACE : PROMPT_SAVE)
                               : (asks ? QUESTION_DROP : LIST_RULES));
    memcpy(dialog->message, message, sizeof message);
    ui_prompt_set(saving ? &dialog->prompt : &dialog->list.search, order->text);
    dialog->doubted = asks ? order : NULL;
    return asks;
}

static void show_preview(struct dialog *dialog, struct order *order) {
    dialog->preview_is_due = false;
    if (!dialog->previewed || strcmp(dialog->previewed, order->text) != 0)
        return;
    zoe_pattern_free(dialog->preview);
    dialog->preview = order->pattern;
    order->pattern = NULL;
}

void handle_reply(struct viewer *viewer, struct order *order) {
    viewer->strokes_out -= is_stroke(order);
    viewer->travels_out -= order->kind == ORDER_TRAVEL;
    if (order == viewer->awaited)
        viewer->awaited = NULL;
    if (!viewer->frame->rule) {
        viewer->failure = order->err;
        viewer->has_quit = true;
        ui_quit(viewer->ui);
    } else if (order->kind == ORDER_PREVIEW) {
        show_preview(&viewer->dialog, order);
    } else if (order->status == ZOE_OK) {
        if (viewer->ink >= zoe_rule_states(viewer->frame->rule))
            viewer->ink = 1;
        show_result(viewer, order);
    } else if (show_failure(viewer, order)) {
        return;
    }
    order_free(order);
}
