#include "brush.h"
#include "scene.h"

#include <math.h>

#define HALF_SIDE 0.41f
#define RADIUS lp_solid_height(LP_SPHERES)
#define NEAREST 1.5f /* to the eye, of a solid that is drawn */

/* In the camera's own frame: to the right, down, and ahead. */
struct place {
    float x, y, z;
};

struct stage {
    const struct lp_scene *scene;
    struct ui_pixels pixels;
    struct place east, south, up, light;
    float focal, centre_x, centre_y, farthest;
};

static struct place seen(const struct lp_lens *lens, double x, double y, double z) {
    return (struct place){(float)(x * lens->right.x + y * lens->right.y),
                          (float)(x * lens->down.x + y * lens->down.y + z * lens->down.z),
                          (float)(x * lens->ahead.x + y * lens->ahead.y + z * lens->ahead.z)};
}

static struct place moved(struct place from, struct place way, float far) {
    return (struct place){from.x + way.x * far, from.y + way.y * far, from.z + way.z * far};
}

static float dot(struct place a, struct place b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static struct place direction(struct place a) {
    return moved((struct place){0}, a, 1 / sqrtf(dot(a, a)));
}

/* A level square about `middle`, clockwise from its north-west corner. */
static struct lp_face square(const struct stage *stage, struct place middle) {
    const lp_four east = {-HALF_SIDE, HALF_SIDE, HALF_SIDE, -HALF_SIDE};
    const lp_four south = {-HALF_SIDE, -HALF_SIDE, HALF_SIDE, HALF_SIDE};
    lp_four scale = stage->focal / (middle.z + east * stage->east.z + south * stage->south.z);
    return (struct lp_face){
        stage->centre_x + scale * (middle.x + east * stage->east.x + south * stage->south.x),
        stage->centre_y + scale * (middle.y + east * stage->east.y + south * stage->south.y)};
}

/* Side 0 faces north, and the rest follow clockwise. */
static void draw_side(const struct stage *stage, const struct lp_face *top,
                      const struct lp_face *base, int side, ui_colour colour) {
    static const float lights[] = {0.42f, 0.46f, 0.64f, 0.78f};
    int next = (side + 1) % 4;
    struct lp_face face = {{top->x[side], top->x[next], base->x[next], base->x[side]},
                           {top->y[side], top->y[next], base->y[next], base->y[side]},
                           lights[side],
                           -0.45f * lights[side],
                           top->bevel / 3};
    lp_paint_face(&stage->pixels, &face, colour);
}

static void draw_block(const struct stage *stage, struct place foot, float scale,
                       ui_colour colour) {
    struct lp_face base = square(stage, foot), top = base;
    bool is_cube = stage->scene->style == LP_CUBES;
    if (is_cube)
        top = square(stage, moved(foot, stage->up, lp_solid_height(LP_CUBES)));
    top.light = 1;
    top.fade = -0.16f;
    top.bevel = scale / 24;
    /* The eye is at the origin, so these are how far east and south of it the solid stands. */
    float east = dot(foot, stage->east), south = dot(foot, stage->south);
    if (is_cube && fabsf(east) > HALF_SIDE)
        draw_side(stage, &top, &base, east > 0 ? 3 : 1, colour);
    if (is_cube && fabsf(south) > HALF_SIDE)
        draw_side(stage, &top, &base, south > 0 ? 0 : 2, colour);
    lp_paint_face(&stage->pixels, &top, colour);
}

static void draw_ball(const struct stage *stage, struct place foot, float clarity,
                      ui_colour colour) {
    struct place middle = moved(foot, stage->up, RADIUS), away = direction(middle);
    struct place u = direction((struct place){away.z, 0, -away.x});
    struct place v = {away.y * u.z, away.z * u.x - away.x * u.z, -away.y * u.x};
    struct place halfway = direction(moved(stage->light, away, -1));
    float scale = stage->focal / middle.z, radius = RADIUS * scale;
    float slant_x = middle.x / middle.z, slant_y = middle.y / middle.z;
    struct lp_ball ball = {.x = stage->centre_x + middle.x * scale,
                           .y = stage->centre_y + middle.y * scale,
                           .radius = radius,
                           .half_width = radius * (1 + slant_x * slant_x / 2),
                           .half_height = radius * (1 + slant_y * slant_y / 2),
                           .u_x = u.x / radius,
                           .v_x = v.x / radius,
                           .v_y = v.y / radius,
                           .light_u = dot(stage->light, u),
                           .light_v = dot(stage->light, v),
                           .light_w = -dot(stage->light, away),
                           .gleam_u = dot(halfway, u),
                           .gleam_v = dot(halfway, v),
                           .clarity = clarity};
    lp_paint_ball(&stage->pixels, &ball, colour);
}

static void draw_solid(const struct stage *stage, struct place foot, int code) {
    if (foot.z < NEAREST || foot.z > stage->farthest)
        return;
    float scale = stage->focal / foot.z, reach = 2 * scale;
    float x = stage->centre_x + foot.x * scale, y = stage->centre_y + foot.y * scale;
    if (x < -reach || y < -reach || x > (float)stage->pixels.width + reach ||
        y > (float)stage->pixels.height + reach)
        return;
    const struct lp_scene *scene = stage->scene;
    float fog = (float)lp_fog(&scene->lens, foot.z);
    ui_colour colour = lp_blend(scene->palette[code], scene->sky, (uint32_t)(256 * fog));
    if (scene->style == LP_SPHERES)
        draw_ball(stage, foot, 1 - fog, colour);
    else
        draw_block(stage, foot, scale * (1 - fog), colour);
}

/* Bytes along one side of the field, and the one that the eye is over, or nearest to. */
struct sweep {
    int first, end, eye;
};

static struct sweep sweep_of(double low, double high, double eye, int64_t origin, int size) {
    struct sweep sweep = {(int)fmin(fmax(low - (double)origin, 0), size)};
    sweep.end = (int)fmin(fmax(high - (double)origin, sweep.first), size);
    sweep.eye = (int)fmin(fmax(eye - (double)origin, sweep.first), sweep.end);
    return sweep;
}

/* On a grid, what hides a solid lies between it and the eye both ways. So closing in on the eye
 * from each side in turn draws everything before whatever hides it. */
static int in_order(struct sweep sweep, int i) {
    return i < sweep.eye ? i : sweep.end - 1 - (i - sweep.eye);
}

void lp_draw_solids(const struct lp_scene *scene, double solid_scale, struct ui_pixels pixels) {
    const struct lp_lens *lens = &scene->lens;
    int top = 0; /* the first row that has solids */
    for (double scale = 0; top <= pixels.height; top++) {
        lp_ground(lens, 0, top, 0, &scale);
        if (scale >= solid_scale)
            break;
    }
    if (top > pixels.height)
        return;
    struct stage stage = {scene,
                          pixels,
                          seen(lens, 1, 0, 0),
                          seen(lens, 0, 1, 0),
                          seen(lens, 0, 0, 1),
                          direction(seen(lens, -0.5, 0.1, 0.85)),
                          (float)lens->focal,
                          (float)lens->centre.x,
                          (float)lens->centre.y,
                          (float)fmin(lens->focal / solid_scale, LP_FOG_ENDS * lens->distance)};
    struct lp_window window = scene->field->window;
    struct lp_region near = lp_footprint(lens, top);
    struct sweep across = sweep_of(near.left, near.right, lens->eye.x, window.x, window.width);
    struct sweep down = sweep_of(near.top, near.bottom, lens->eye.y, window.y, window.height);
    for (int j = down.first; j < down.end; j++) {
        int y = in_order(down, j);
        const uint8_t *codes = scene->field->codes + y * window.width;
        struct place first = seen(lens, (double)window.x + 0.5 - lens->eye.x,
                                  (double)(window.y + y) + 0.5 - lens->eye.y, -lens->eye.z);
        for (int i = across.first; i < across.end; i++) {
            int x = in_order(across, i);
            if (codes[x] >= LP_NEWBORN)
                draw_solid(&stage, moved(first, stage.east, (float)x), codes[x]);
        }
    }
}
