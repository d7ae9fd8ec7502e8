/* What each key does while no dialog is up. */
#include "input.h"
#include "viewer/draw/looks.h"

/* The keys that people bring from other programs. */
static int usual_key(int key) {
    static const int aliases[][2] = {
        {'.', 'n'},           {',', 'b'},
        {'=', '+'},           {'_', '-'},
        {'z', 'u'},           {'Z', 'U'},
        {UI_PAGE_UP, ']'},    {UI_PAGE_DOWN, '['},
        {UI_HOME, 'f'},       {UI_F1, '?'},
        {UI_CTRL | 'z', 'u'}, {UI_CTRL | UI_SHIFT | 'z', 'U'},
        {UI_CTRL | 'y', 'U'}, {UI_CTRL | 'r', 'r'},
        {UI_CTRL | 'a', 'a'}, {UI_CTRL | 'x', 'x'},
        {UI_CTRL | 'c', 'c'}, {UI_CTRL | 'v', 'v'},
        {UI_CTRL | 's', 'w'}, {UI_CTRL | 'o', 'o'},
        {UI_CTRL | 'n', 'N'}, {UI_BACKSPACE, UI_DELETE},
    };
    for (size_t i = 0; i < UI_COUNT(aliases); i++)
        if (aliases[i][0] == key)
            return aliases[i][1];
    return key;
}

static void pause_for(struct viewer *viewer, struct order *order) {
    viewer->running = false;
    give_order(viewer, order);
}

static void step(struct viewer *viewer, int sign, unsigned shift) {
    struct order *order = order_new(ORDER_TRAVEL, NULL);
    order->sign = sign;
    zoe_int_offset(order->count, order->count, 1, shift);
    pause_for(viewer, order);
}

static bool handle_time_key(struct viewer *viewer, int key) {
    switch (key) {
    case ' ':
        viewer->running = !viewer->running;
        return true;
    case 'n':
    case 'b':
    case UI_TAB:
        step(viewer, key == 'b' ? -1 : 1, key == UI_TAB ? speed_shift(viewer->speed) : 0);
        return true;
    case '+':
    case '-':
        viewer->speed = ui_clamp(viewer->speed + (key == '+' ? 1 : -1), 0, EXPONENTIAL_SPEED);
        return true;
    case '*':
        if (viewer->speed != EXPONENTIAL_SPEED)
            viewer->speed_before_leap = viewer->speed;
        viewer->speed =
            viewer->speed == EXPONENTIAL_SPEED ? viewer->speed_before_leap : EXPONENTIAL_SPEED;
        viewer->running |= viewer->speed == EXPONENTIAL_SPEED;
        return true;
    case 'r':
    case 'u':
    case 'U':
        if (is_long_busy(viewer))
            session_cancel(viewer->session);
        pause_for(viewer, order_new(key == 'r'   ? ORDER_RESET
                                    : key == 'u' ? ORDER_UNDO
                                                 : ORDER_REDO,
                                    NULL));
        return true;
    default:
        return false;
    }
}

static void change_look(struct viewer *viewer, int direction) {
    viewer->look = viewer->chosen_look = (viewer->look + look_count() + direction) % look_count();
    ui_toast(viewer->ui, UI_PLAIN, "Theme: %s", look_at(viewer->look).name);
}

static void toggle_active(struct viewer *viewer) {
    struct lens *lens = &viewer->lens;
    lens->shows_active = !lens->shows_active;
    if (!lens->shows_active)
        ui_toast(viewer->ui, UI_PLAIN, "Active cells are hidden");
    else if (zoe_rule_states(viewer->frame->rule) > 2 || !ui_canvas(viewer->ui)->coloured)
        ui_toast(viewer->ui, UI_BAD, "Active cells are shown only in colour, and with two states");
    else if (camera_shrink(&lens->camera) || is_braille(&lens->camera))
        ui_toast(viewer->ui, UI_PLAIN, "Zoom in to see the active cells");
    else
        ui_toast(viewer->ui, UI_PLAIN, "Tinted cells are active: only they can change next");
}

static void toggle_fitting(struct viewer *viewer) {
    viewer->fitted = false;
    viewer->lens.tracking = viewer->lens.tracking == TRACK_BOX ? TRACK_NOTHING : TRACK_BOX;
}

static void toggle_following(struct viewer *viewer) {
    viewer->fitted = false;
    if (viewer->lens.tracking == TRACK_MOTION && !has_selection(viewer))
        viewer->lens.tracking = TRACK_NOTHING;
    else
        give_order(viewer, order_on_selection(viewer, ORDER_FOLLOW));
}

static bool handle_view_key(struct viewer *viewer, int key) {
    int arrow = key & ~UI_SHIFT;
    if (arrow >= UI_UP && arrow <= UI_LEFT)
        handle_arrow(viewer, arrow <= UI_DOWN ? DOWN : ACROSS,
                     arrow == UI_UP || arrow == UI_LEFT ? -1 : 1, key & UI_SHIFT);
    else if (key == '[' || key == ']')
        zoom_view(viewer, key == ']' ? 1 : -1);
    else if (key == 'f')
        fit_view(viewer, false);
    else if (key == 'k')
        toggle_fitting(viewer);
    else if (key == 'F')
        toggle_following(viewer);
    else if (key == 't' || key == 'T')
        change_look(viewer, key == 't' ? 1 : -1);
    else if (key == 'A')
        toggle_active(viewer);
    else if (key == 'G')
        viewer->shows_lines = !viewer->shows_lines;
    else
        return false;
    return true;
}

static void choose_ink(struct viewer *viewer, int state) {
    int states = (int)zoe_rule_states(viewer->frame->rule);
    if (state < states)
        viewer->ink = (uint8_t)state;
    else
        ui_toast(viewer->ui, UI_BAD, "This rule's last state is %d", states - 1);
    if (state < states && !has_selection(viewer))
        choose_tool(viewer, TOOL_DRAW);
}

static void select_all(struct viewer *viewer) {
    rect_copy(&viewer->selection, &viewer->frame->box);
    viewer->anchored = false;
    if (!has_selection(viewer))
        ui_toast(viewer->ui, UI_BAD, "There are no cells to select");
}

static void back_out(struct viewer *viewer) {
    if (viewer->pasting)
        viewer->pasting = false;
    else if (has_selection(viewer))
        deselect(viewer);
    else
        choose_tool(viewer, TOOL_MOVE);
}

static bool handle_tool_key(struct viewer *viewer, int key) {
    int inks = (int)zoe_rule_states(viewer->frame->rule) - 1;
    if (key == 'm' || key == 'd' || key == 'e' || key == 's')
        choose_tool(viewer, key == 'm'   ? TOOL_MOVE
                            : key == 'd' ? TOOL_DRAW
                            : key == 'e' ? TOOL_ERASE
                                         : TOOL_SELECT);
    else if (key == UI_ENTER)
        use_tool(viewer);
    else if (key == UI_ESCAPE)
        back_out(viewer);
    else if (key == 'a')
        select_all(viewer);
    else if (key >= '1' && key <= '9')
        choose_ink(viewer, key - '0');
    else if (key > KEY_INK && key < KEY_INK + ZOE_MAX_STATES)
        choose_ink(viewer, key - KEY_INK);
    else if (key == '{' || key == '}')
        choose_ink(viewer, (viewer->ink - 1 + inks + (key == '}' ? 1 : -1)) % inks + 1);
    else
        return false;
    return true;
}

static void edit_selection(struct viewer *viewer, enum order_kind kind, uint8_t state,
                           zoe_turn turn) {
    bool turns_clip = kind == ORDER_TURN && viewer->pasting;
    if (!turns_clip && !has_selection(viewer)) {
        ui_toast(viewer->ui, UI_BAD, "Select some cells first: s and drag, or a for all");
        return;
    }
    struct order *order = order_on_selection(viewer, turns_clip ? ORDER_TURN_CLIP : kind);
    order->clip = viewer->clip;
    order->state = state;
    order->turn = turn;
    viewer->anchored = false;
    give_order(viewer, order);
}

static void paste(struct viewer *viewer) {
    if (viewer->clip)
        start_pasting(viewer);
    else if (!ui_request_paste(viewer->ui))
        ui_toast(viewer->ui, UI_BAD, "Nothing is copied%s",
                 ui_canvas(viewer->ui)->graphical ? "" : "; for RLE, use the terminal's own paste");
}

static bool handle_edit_key(struct viewer *viewer, int key) {
    if (key == 'c')
        give_order(viewer, order_on_selection(viewer, ORDER_COPY));
    else if (key == 'v')
        paste(viewer);
    else if (key == 'x')
        edit_selection(viewer, ORDER_CUT, 0, 0);
    else if (key == '#' || key == UI_DELETE)
        edit_selection(viewer, ORDER_FILL, key == '#' ? viewer->ink : 0, 0);
    else if (key == '>' || key == '<')
        edit_selection(viewer, ORDER_TURN, 0,
                       key == '>' ? ZOE_TURN_CLOCKWISE : ZOE_TURN_ANTICLOCKWISE);
    else if (key == 'X' || key == 'Y')
        edit_selection(viewer, ORDER_TURN, 0,
                       key == 'X' ? ZOE_FLIP_LEFT_RIGHT : ZOE_FLIP_TOP_BOTTOM);
    else
        return false;
    return true;
}

void handle_key(struct viewer *viewer, int key) {
    static const int dialogs[][2] = {
        {'?', DIALOG_HELP},       {'i', DIALOG_ABOUT},  {'l', LIST_LIBRARY},
        {'o', LIST_FILES},        {'R', LIST_RULES},    {'w', PROMPT_SAVE},
        {'g', PROMPT_GENERATION}, {'"', PROMPT_STRING}, {'%', PROMPT_DENSITY},
    };
    key = usual_key(key);
    if (handle_time_key(viewer, key) || handle_view_key(viewer, key) ||
        handle_tool_key(viewer, key) || handle_edit_key(viewer, key))
        return;
    if (key == 'q' || key == 'N')
        depart(viewer, key == 'N' ? order_new(ORDER_BLANK, NULL) : NULL);
    for (size_t i = 0; i < UI_COUNT(dialogs); i++)
        if (dialogs[i][0] == key)
            open_dialog(viewer, dialogs[i][1]);
}
