/* What is on the map at each stage. */
#include "drawing.h"

#include <math.h>

struct scene {
    const struct bridge *bridge;
    const struct art *art;
    struct stagecraft on;
    struct position position;
};

static double eased(double progress) { return progress * progress * (3 - 2 * progress); }

static struct ui_point centre_of(const struct scene *scene, const struct ship *ship) {
    return square_centre(scene->on.layout, ship->pose.at);
}

static void draw_cover(const struct scene *scene, struct pose pose) {
    for (int square = 0; square < GUN_SQUARES; square++) {
        struct square at = square_from(pose, gun_offset(square));
        if (gun_dice(square) && on_map(at) && !planet_at(&scene->position, at))
            scene->art->cover(scene->on, at, gun_dice(square));
    }
}

static void draw_choices(const struct scene *scene) {
    const struct ship *ship = &scene->position.ships[scene->bridge->seat];
    struct course course = course_of(&scene->position, ship->pose, scene->bridge->cursor);
    if (course.passage != PASSAGE_LOST && ship->fault != GUN_FAULT)
        draw_cover(scene, course.end);
    FOR_HELM (order, atlas_choices(tables_atlas(scene->bridge->match.tables), ship))
        scene->art->option(scene->on, ship->pose, order, seat_colour(scene->bridge->seat));
}

static void draw_ghost(const struct scene *scene) {
    const struct bridge *bridge = scene->bridge;
    struct pose from = scene->position.ships[bridge->seat].pose;
    struct course course = course_of(&scene->position, from, bridge->cursor);
    ui_colour danger = scene->on.canvas->theme.bad;
    if (course.passage != PASSAGE_CLEAR)
        scene->art->reticle(scene->on, helm_aim(from, bridge->cursor).at, danger);
    if (course.passage != PASSAGE_LOST)
        scene->art->ghost(scene->on, from, course.end,
                          course.passage == PASSAGE_CLEAR ? seat_colour(bridge->seat) : danger);
}

static void draw_targets(const struct scene *scene) {
    const struct bridge *bridge = scene->bridge;
    struct pose pose = scene->position.ships[bridge->seat].pose;
    scene->art->reticle(scene->on, square_from(pose, gun_offset(bridge->cursor)),
                        scene->on.canvas->theme.text);
}

/* A blocked ship starts on its way and falls back. */
static void animate_move(const struct scene *scene, const struct incident *move, double progress,
                         struct figure *figure) {
    bool blocked = move->passage == PASSAGE_BLOCKED;
    struct pose from = move->before.pose;
    struct pose to = blocked ? helm_aim(from, move->order) : move->after.pose;
    double share = blocked ? 0.25 * sin(progress * M_PI) : eased(progress);
    struct ui_point start = square_centre(scene->on.layout, from.at);
    struct ui_point end = square_centre(scene->on.layout, to.at);
    figure->centre.x += (end.x - start.x) * share;
    figure->centre.y += (end.y - start.y) * share;
    figure->heading += share * ((int)turned(to.facing, 1 - (int)from.facing) - 1);
    figure->thrust = same_square(from.at, to.at) ? 0 : sin(progress * M_PI);
}

/* Ships on one square stand side by side. */
static void make_room(const struct scene *scene, int seat, struct figure *figure) {
    int before = 0, sharing = 0;
    for (int other = 0; other < scene->position.ship_count; other++) {
        struct square at = scene->position.ships[other].pose.at, own = figure->ship.pose.at;
        if (!scene->position.ships[other].hull || other == seat || at.column != own.column)
            continue;
        figure->crowded |= abs(at.row - own.row) == 1;
        sharing += at.row == own.row;
        before += at.row == own.row && other < seat;
    }
    if (!sharing)
        return;
    bool graphical = scene->on.canvas->graphical;
    double step = (before - sharing / 2.0) / sharing;
    figure->size = 0.65;
    figure->centre.x += step * (graphical ? 0.45 * scene->on.layout->across : 4);
    figure->centre.y += graphical ? step * 0.45 * scene->on.layout->down : 0;
}

static void draw_ship(const struct scene *scene, int seat) {
    const struct show *show = &scene->bridge->show;
    const struct ship *ship = &scene->position.ships[seat];
    bool showing = scene->bridge->stage == STAGE_SHOW;
    if (showing ? !show_has_ship(show, seat) : !ship->hull)
        return;
    struct figure figure = {*ship,     seat_colour(seat), centre_of(scene, ship), ship->pose.facing,
                            .size = 1, *ship_name(seat)};
    make_room(scene, seat, &figure);
    for (int i = show->first; showing && i < show_beat_end(show); i++) {
        const struct incident *incident = &show->incidents.at[i];
        if (incident->seat != seat)
            continue;
        if (incident->kind == INCIDENT_MOVE || incident->kind == INCIDENT_PUSH)
            animate_move(scene, incident, show->progress, &figure);
        else if (show->progress > SHOW_IMPACT && incident->kind == INCIDENT_WRECK)
            return;
        else if (show->progress > SHOW_IMPACT)
            figure.ship = incident->after;
    }
    scene->art->ship(scene->on, &figure);
}

static void draw_caption(const struct scene *scene, const struct ship *ship, ui_colour colour,
                         const char *text) {
    struct ui_canvas *canvas = scene->on.canvas;
    struct ui_style style = {colour, UI_BOLD | UI_CENTRE};
    struct ui_rect board = ui_inset(scene->on.layout->board, 1, 0);
    struct ui_point at = centre_of(scene, ship);
    int width = ui_text_width(canvas, style, text) + 2 * canvas->column;
    int lift = canvas->graphical ? scene->on.layout->down / 2 + canvas->row * 3 / 4 : 2;
    struct ui_rect rect = {
        (int)fmax(board.x, fmin(at.x - width / 2.0, board.x + board.width - width)),
        (int)at.y + (ship->pose.at.row > 1 ? -lift : lift) - canvas->row / 2, width, canvas->row};
    ui_box(canvas, rect, 6, canvas->theme.panel);
    ui_text(canvas, rect, style, "%s", text);
}

/* A bolt for each die. Those that miss fly wide. */
static void draw_bolts(const struct scene *scene, const struct incident *shot) {
    struct ui_point from = centre_of(scene, &scene->position.ships[shot->attacker]);
    struct ui_point target = centre_of(scene, &shot->after);
    double aspect = (double)scene->on.layout->across / scene->on.layout->down;
    for (int die = 0; die < shot->volley.rolled; die++) {
        double flight = show_flight(&scene->bridge->show, die), dx = target.x - from.x;
        double dy = target.y - from.y, wide = die % 2 ? 0.3 : -0.3;
        struct ui_point to = target;
        if (shot->volley.blows[die] == BLOW_MISS)
            to = (struct ui_point){to.x + 0.3 * dx - wide * dy * aspect,
                                   to.y + 0.3 * dy + wide * dx / aspect};
        if (flight > 0 && flight < 1)
            scene->art->bolt(scene->on, from, to, flight, seat_colour(shot->attacker));
    }
}

static void draw_volley(const struct scene *scene, const struct incident *hit, double progress) {
    const struct ui_theme *theme = &scene->on.canvas->theme;
    double since = (progress - SHOW_IMPACT) / (1 - SHOW_IMPACT);
    enum side side = hit->volley.side;
    bool holed = hit->after.hull < hit->before.hull;
    bool harmed = holed || hit->after.shields[side] < hit->before.shields[side];
    if (hit->kind == INCIDENT_SHOT)
        draw_bolts(scene, hit);
    if (since <= 0)
        return;
    struct pose outwards = {hit->after.pose.at, turned(hit->after.pose.facing, (int)side)};
    struct ui_point at = centre_of(scene, &hit->after);
    struct ui_point beyond =
        square_centre(scene->on.layout, square_from(outwards, (struct offset){1, 0}));
    if (!holed)
        at = (struct ui_point){at.x + (beyond.x - at.x) * 0.4, at.y + (beyond.y - at.y) * 0.4};
    if (harmed)
        scene->art->burst(scene->on, at, holed ? 0.8 : 0.45, since,
                          holed ? GUN_COLOUR : theme->accent);
    draw_caption(scene, &hit->after,
                 holed    ? theme->bad
                 : harmed ? theme->accent
                          : theme->dim,
                 damage_phrase(hit).text);
}

static void draw_effects(const struct scene *scene) {
    const struct show *show = &scene->bridge->show;
    const struct incident *incident = &show->incidents.at[show->first];
    if (incident->volley.dice)
        draw_volley(scene, incident, show->progress);
    else if (incident->kind == INCIDENT_JAM)
        draw_caption(scene, &incident->after, GUN_COLOUR, "mending guns");
    else if (incident->kind == INCIDENT_WRECK)
        scene->art->burst(scene->on, centre_of(scene, &incident->after), 1.7, show->progress,
                          0xff8a3d);
}

void battle_draw_map(const struct bridge *bridge, struct ui_canvas *canvas) {
    const struct scene scene = {bridge,
                                canvas->graphical ? &battle_window_art : &battle_terminal_art,
                                {canvas, &bridge->layout},
                                bridge_position(bridge)};
    struct ui_rect outer = ui_clip(canvas, bridge->layout.board);
    scene.art->space(scene.on, &scene.position);
    if (bridge->stage == STAGE_HELM)
        draw_choices(&scene);
    if (bridge->stage == STAGE_GUNS)
        draw_cover(&scene, scene.position.ships[bridge->seat].pose);
    for (int seat = 0; seat < scene.position.ship_count; seat++)
        draw_ship(&scene, seat);
    if (bridge->stage == STAGE_HELM)
        draw_ghost(&scene);
    if (bridge->stage == STAGE_GUNS)
        draw_targets(&scene);
    if (bridge->stage == STAGE_SHOW)
        draw_effects(&scene);
    ui_clip(canvas, outer);
}
