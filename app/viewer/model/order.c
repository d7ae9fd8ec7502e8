#include "order.h"

#include "cli/source.h"
#include "studio.h"

#include <math.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PREVIEW_SECONDS 0.5
#define MOST_CELLS_AS_TEXT 5e6
#define LONGEST_STROKE 65536

struct order *order_new(enum order_kind kind, const char *text) {
    struct order *order = required(malloc(sizeof *order));
    *order = (struct order){kind, rect_new(), number_new(0),
                            .text = text ? required(strdup(text)) : NULL};
    return order;
}

void order_free(struct order *order) {
    if (!order)
        return;
    rect_free(&order->rect);
    zoe_int_free(order->count);
    zoe_pattern_free(order->pattern);
    free(order->text);
    free(order);
}

static zoe_status read_pattern(struct order *order, struct studio *studio, zoe_job *job) {
    if (order->builtin)
        return zoe_pattern_builtin(studio->ctx, order->builtin, NULL, &order->pattern, &order->err);
    /* Nothing could break off a wait for these. */
    struct stat about;
    if (!strcmp(order->text, "-") || (!stat(order->text, &about) && !S_ISREG(about.st_mode)))
        return FAIL(&order->err, ZOE_E_IO, "it is not a plain file");
    return source_read(&(struct call){&studio->options, studio->ctx, job}, order->text,
                       &order->pattern, &order->err);
}

static zoe_status open_pattern(struct order *order, struct studio *studio, zoe_job *job) {
    zoe_error *err = &order->err;
    if (order->kind == ORDER_OPEN)
        TRY(read_pattern(order, studio, job));
    if (order->kind == ORDER_TYPE)
        TRY(zoe_pattern_typed(studio->ctx, order->text, NULL, &order->pattern, err));
    if (order->kind == ORDER_BLANK)
        TRY(zoe_pattern_from_cells(studio->ctx, zoe_editor_rule(studio->document.editor), NULL, 0,
                                   &order->pattern, err));
    TRY(document_open(&studio->document, order->pattern, err));
    studio->graph.count = 0;
    studio_reseed(studio);
    return studio_follow(studio, NULL, job, err);
}

/* Bare RLE from a forum names no rule, and may use the states of the board's. */
static zoe_status parse_text(struct order *order, struct studio *studio, zoe_job *job) {
    zoe_read_options reading = studio->options.reading;
    const zoe_rule *rule = zoe_editor_rule(studio->document.editor);
    if ((zoe_rule_states(rule) > 2 || !zoe_rule_has_square_cells(rule)) &&
        !strpbrk(order->text, "=#"))
        reading.rule = zoe_rule_name(rule);
    return zoe_pattern_parse(studio->ctx, order->text, strlen(order->text), &reading, job,
                             &order->pattern, &order->err);
}

static zoe_status copy_cells(struct order *order, struct document *document, zoe_job *job) {
    if (rect_is_empty(&order->rect)) {
        TRY(document_snapshot(document, job, &order->pattern, &order->err));
    } else {
        TRY(document_settle(document, job, &order->err));
        TRY(zoe_editor_copy(document->editor, &order->rect, &order->pattern, &order->err));
    }
    double population = zoe_int_roughly(zoe_pattern_extent(order->pattern).population);
    if (!population)
        return FAIL(&order->err, ZOE_E_RANGE, "there are no cells to copy");
    /* Its place on this board means nothing on another. */
    zoe_pattern_recentre(order->pattern);
    if (population <= MOST_CELLS_AS_TEXT)
        zoe_pattern_text(order->pattern, ZOE_FORMAT_RLE, job, &order->text, NULL);
    return zoe_job_check(job, &order->err);
}

static zoe_status save(struct order *order, struct document *document, zoe_job *job) {
    zoe_format format;
    if (zoe_format_from_path(order->text, &format, NULL, NULL) != ZOE_OK)
        return FAIL(&order->err, ZOE_E_UNSUPPORTED,
                    "end the name in .rle, .mc, .cells or .lif, with or without .gz");
    zoe_pattern *pattern = NULL;
    TRY(order->as_edited ? zoe_editor_snapshot_edited(document->editor, &pattern, &order->err)
                         : document_snapshot(document, job, &pattern, &order->err));
    zoe_status status =
        zoe_pattern_save(pattern, order->text, format, order->force, job, &order->err);
    zoe_pattern_free(pattern);
    order->unsuited = status == ZOE_E_EXISTS;
    if (status == ZOE_OK)
        document->saved_revision = zoe_editor_revision(document->editor);
    return status;
}

static zoe_status retrace(struct order *order, struct document *document, zoe_job *job) {
    bool ran = zoe_int_compare(document_generation(document),
                               zoe_editor_generation(document->editor)) != 0;
    uint64_t revision = zoe_editor_revision(document->editor);
    if (order->kind == ORDER_REDO && (ran || !zoe_editor_redo(document->editor)))
        return FAIL(&order->err, ZOE_E_RANGE, "there is nothing to redo");
    /* A run is undone like an edit, so that it can be redone too; but memory may be too short. */
    if (order->kind == ORDER_UNDO && document_settle(document, job, NULL) == ZOE_OK &&
        !zoe_editor_undo(document->editor))
        return FAIL(&order->err, ZOE_E_RANGE, "there is nothing to undo");
    document_changed(document, revision);
    return ZOE_OK;
}

static zoe_status stroke(struct order *order, struct studio *studio) {
    zoe_editor *editor = studio->document.editor;
    const zoe_rect *line = &order->rect;
    if (order->kind == ORDER_DAB) {
        uint8_t state = 0;
        TRY(zoe_editor_sample(editor, &(zoe_view){line->x, line->y, 0, 1, 1}, &state, &order->err));
        studio->stroke_state = state == order->state ? 0 : order->state;
    }
    double dx = (double)number_clamped(line->width, LONGEST_STROKE);
    double dy = (double)number_clamped(line->height, LONGEST_STROKE);
    size_t steps = (size_t)fmax(fmax(fabs(dx), fabs(dy)), 1);
    zoe_cell *cells = required(calloc(steps + 1, sizeof *cells));
    for (size_t i = 0; i <= steps; i++) {
        double share = (double)i / (double)steps;
        cells[i] = (zoe_cell){lround(dx * share), lround(dy * share)};
    }
    zoe_status status = zoe_editor_set_cells(editor, line->x, line->y, cells, steps + 1,
                                             studio->stroke_state, &order->err);
    free(cells);
    return status;
}

/* Whichever of the rule and the grid is not named stays as it is. */
static zoe_status change_rule(struct order *order, struct studio *studio, zoe_job *job) {
    zoe_editor *editor = studio->document.editor;
    const char *present = zoe_rule_name(zoe_editor_rule(editor));
    const char *grid = strchr(order->text, ':');
    char *name = required(strndup(order->text, strcspn(order->text, ":")));
    bool same =
        !*name || (strlen(name) == strcspn(present, ":") && strstr(present, name) == present);
    zoe_rule *named = same ? zoe_rule_share(zoe_editor_rule(editor)) : NULL, *rule = NULL;
    zoe_status status = same ? ZOE_OK
                             : zoe_rule_load(studio->ctx, name, &studio->options.reading.places,
                                             job, &named, &order->err);
    grid = !grid ? present + strcspn(present, ":") : grid[1] ? grid : "";
    if (status == ZOE_OK)
        status = zoe_rule_with_grid(named, grid, &rule, &order->err);
    if (status == ZOE_OK && strcmp(zoe_rule_name(rule), present) != 0) {
        status = zoe_editor_set_rule(editor, rule, order->force, &order->err);
        order->unsuited = status == ZOE_E_RANGE;
    }
    zoe_rule_free(rule);
    zoe_rule_free(named);
    free(name);
    return status;
}

static zoe_status turn(struct order *order, zoe_editor *editor, zoe_turn how) {
    return order->kind == ORDER_TURN_CLIP
               ? zoe_pattern_turn(order->clip, how, &order->pattern, &order->err)
               : zoe_editor_turn(editor, &order->rect, how, &order->err);
}

/* Hexagons and triangles lack some of the keys' turns, and have others in their place. */
static zoe_status turn_as_grid_allows(struct order *order, zoe_editor *editor) {
    zoe_status status = turn(order, editor, order->turn);
    if (status != ZOE_E_UNSUPPORTED)
        return status;
    if (order->turn == ZOE_FLIP_LEFT_RIGHT)
        return turn(order, editor, ZOE_FLIP_ANTIDIAGONAL);
    return turn(order, editor,
                order->turn == ZOE_FLIP_TOP_BOTTOM ? ZOE_FLIP_DIAGONAL : ZOE_TURN_HALF);
}

static zoe_status apply_edit(struct order *order, struct studio *studio, zoe_job *job) {
    zoe_editor *editor = studio->document.editor;
    switch (order->kind) {
    case ORDER_DAB:
    case ORDER_STROKE:
        return stroke(order, studio);
    case ORDER_CUT:
        TRY(copy_cells(order, &studio->document, job));
        return zoe_editor_fill(editor, &order->rect, 0, &order->err);
    case ORDER_FILL:
        return zoe_editor_fill(editor, &order->rect, order->state, &order->err);
    case ORDER_SCATTER:
        studio_reseed(studio);
        return zoe_editor_fill_random(editor, &order->rect, order->density, studio->seed, job,
                                      &order->err);
    case ORDER_TURN:
        return turn_as_grid_allows(order, editor);
    case ORDER_PASTE:
        return zoe_editor_paste(editor, order->clip, order->rect.x, order->rect.y, &order->err);
    default:
        return change_rule(order, studio, job);
    }
}

static zoe_status edit(struct order *order, struct studio *studio, zoe_job *job) {
    struct document *document = &studio->document;
    TRY(document_settle(document, job, &order->err));
    if (order->kind != ORDER_STROKE)
        zoe_editor_mark(document->editor);
    uint64_t revision = zoe_editor_revision(document->editor);
    TRY(apply_edit(order, studio, job));
    if (revision != zoe_editor_revision(document->editor))
        document_changed(document, revision);
    return ZOE_OK;
}

zoe_status order_perform(struct order *order, struct studio *studio, zoe_job *job) {
    struct document *document = &studio->document;
    if (order->kind <= ORDER_BLANK)
        return open_pattern(order, studio, job);
    switch (order->kind) {
    case ORDER_PREVIEW:
        zoe_job_set_deadline(job, PREVIEW_SECONDS);
        return read_pattern(order, studio, job);
    case ORDER_PARSE:
        return parse_text(order, studio, job);
    case ORDER_TURN_CLIP:
        return turn_as_grid_allows(order, document->editor);
    case ORDER_COPY:
        return copy_cells(order, document, job);
    case ORDER_SAVE:
        return save(order, document, job);
    case ORDER_FOLLOW:
        return studio_follow(studio, rect_is_empty(&order->rect) ? NULL : &order->rect, job,
                             &order->err);
    case ORDER_RESET:
        return document_rewind(document, document->first_generation, job, &order->err);
    case ORDER_UNDO:
    case ORDER_REDO:
        return retrace(order, document, job);
    default:
        return edit(order, studio, job);
    }
}
