/* Picking a manoeuvre or a target. */
#include "input.h"

#include "ui/numbers.h"

#include <math.h>

static const struct ship *own_ship(const struct bridge *bridge) {
    return &bridge->match.position.ships[bridge->seat];
}

/* False, with a word of why, if the ship cannot carry out the order. */
static bool pick(struct bridge *bridge, int order) {
    const struct position *position = &bridge->match.position;
    const char *refusal = order_refusal(position, bridge->seat, order);
    if (!refusal && bridge->stage == STAGE_GUNS) {
        int squares[MOST_SHIPS], count = targets_of(position, bridge->seat, squares);
        refusal = "has no target there";
        for (int i = 0; i < count; i++)
            refusal = squares[i] == order ? NULL : refusal;
    }
    if (refusal)
        ui_toast(bridge->ui, UI_BAD, "%s: %s %s", order_code(order).text, ship_name(bridge->seat),
                 refusal);
    else
        bridge->cursor = order;
    return !refusal;
}

/* The arrows push the ghost the way that they point on the map, whichever way the ship faces.
 * Pushed sideways past the last square, it turns to face that way. */
static void push_ghost(struct bridge *bridge, enum facing towards) {
    enum side side = (enum side)turned(towards, -(int)own_ship(bridge)->pose.facing);
    int from = helm_distinct(bridge->cursor), last_row = HELM_HOLD / CHART_COLUMNS;
    int row = from / CHART_COLUMNS + (side == SIDE_REAR) - (side == SIDE_FRONT);
    int column = from % CHART_COLUMNS + (side == SIDE_RIGHT) - (side == SIDE_LEFT);
    row = ui_clamp(row, 0, last_row);
    int margin = row == last_row;
    pick(bridge, row * CHART_COLUMNS + ui_clamp(column, margin, CHART_COLUMNS - 1 - margin));
}

static void cycle_target(struct bridge *bridge, bool forwards) {
    int squares[MOST_SHIPS], count = targets_of(&bridge->match.position, bridge->seat, squares);
    for (int i = 0; i < count; i++)
        if (squares[i] == bridge->cursor) {
            bridge->cursor = squares[(i + (forwards ? 1 : count - 1)) % count];
            return;
        }
}

static void ask_admiral(struct bridge *bridge) {
    workshop_finish(&bridge->workshop, &bridge->lineup);
    bridge->hint = match_plan(&bridge->match, bridge->seat);
    bridge->cursor = match_choose(&bridge->match, bridge->seat);
    bridge->hinted = true;
}

static void press_arrow(struct bridge *bridge, int key) {
    enum facing towards = key == UI_UP     ? NORTH
                          : key == UI_DOWN ? SOUTH
                          : key == UI_LEFT ? WEST
                                           : EAST;
    if (bridge->stage == STAGE_HELM)
        push_ghost(bridge, towards);
    else
        cycle_target(bridge, towards == EAST || towards == SOUTH);
}

void battle_order_key(struct bridge *bridge, int key) {
    char letter = bridge->letter;
    bool aiming = bridge->stage == STAGE_GUNS;
    bridge->letter = 0;
    if (key == UI_ENTER || key == ' ') {
        /* After a code that is unfinished or was refused, the cursor is not what was meant. */
        if (!letter)
            bridge_give_order(bridge, bridge->cursor);
    } else if (key == UI_UP || key == UI_DOWN || key == UI_LEFT || key == UI_RIGHT) {
        press_arrow(bridge, key);
    } else if (key >= 'a' && key <= 'f') {
        bridge->letter = (char)(key - 'a' + 'A');
    } else if (key >= '0' && key <= '9' && letter) {
        if (key < '1' || key > '5' || !pick(bridge, ORDER(letter, key - '0')))
            bridge->letter = letter;
    } else if (key == 'h') {
        ask_admiral(bridge);
    } else if (key == UI_TAB && aiming) {
        cycle_target(bridge, true);
    } else if (key == 'x' && aiming) {
        bridge_give_order(bridge, NO_ORDER);
    }
}

/* Of the orders that end on the square under the mouse, the one whose spot is nearest. */
static int helm_order_at(const struct bridge *bridge, int x, int y) {
    const struct battle_layout *layout = &bridge->layout;
    const struct ship *ship = own_ship(bridge);
    int nearest = NO_ORDER;
    double least = INFINITY;
    FOR_HELM (order, helm_allowed(ship) & HELM_DISTINCT) {
        struct ui_point spot = helm_spot(layout, ship->pose, order);
        double distance = hypot((spot.x - x) / layout->across, (spot.y - y) / layout->down);
        struct square end = helm_aim(ship->pose, order).at;
        /* A terminal's row may lie between two squares. */
        struct ui_point centre = square_centre(layout, end);
        if (on_map(end) && 2 * fabs(centre.x - x) <= layout->across &&
            2 * fabs(centre.y - y) <= layout->down && distance < least) {
            least = distance;
            nearest = order;
        }
    }
    return nearest;
}

static int target_at(const struct bridge *bridge, int x, int y) {
    const struct position *position = &bridge->match.position;
    struct square at = square_under(&bridge->layout, x, y);
    int rival = ship_at(position, at);
    return rival != NOBODY && dice_to_roll(position, bridge->seat, rival)
               ? gun_square(offset_from(own_ship(bridge)->pose, at))
               : NO_ORDER;
}

/* A click gives the order only if it was on show already, as it is once the mouse has hovered. */
void battle_order_mouse(struct bridge *bridge, const struct ui_event *event) {
    int order =
        (bridge->stage == STAGE_HELM ? helm_order_at : target_at)(bridge, event->x, event->y);
    if (order == NO_ORDER)
        return;
    bridge->letter = 0;
    if (event->kind == UI_PRESS && event->button == UI_LEFT_BUTTON && order == bridge->cursor)
        bridge_give_order(bridge, order);
    else
        bridge->cursor = order;
}
