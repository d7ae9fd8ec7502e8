#include "field.h"

#include "ui/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_WINDOW 1536
/* Windows start and end at multiples of this, so that they seldom change. */
#define WINDOW_STEP 32
#define FRESH_TRAIL (LP_ZONE - 1)

void lp_field_free(struct lp_field *field) {
    free(field->codes);
    free(field->samples);
    *field = (struct lp_field){.plain = field->plain};
}

static size_t area_of(struct lp_window window) {
    return (size_t)window.width * (size_t)window.height;
}

void lp_field_clear(struct lp_field *field, struct lp_window window) {
    lp_field_free(field);
    field->window = window;
    field->generation = -1;
    field->codes = required(calloc(area_of(window) + 1, 1));
    field->samples = required(malloc(area_of(window) + 1));
}

uint8_t *lp_field_at(const struct lp_field *field, int64_t x, int64_t y) {
    struct lp_window window = field->window;
    x = (x >> window.shrink) - window.x;
    y = (y >> window.shrink) - window.y;
    bool inside = x >= 0 && y >= 0 && x < window.width && y < window.height;
    return inside ? &field->codes[y * window.width + x] : NULL;
}

void lp_field_mark(struct lp_field *field, int64_t x, int64_t y, int code) {
    uint8_t *at = lp_field_at(field, x, y);
    if (at)
        *at = (uint8_t)code;
}

/* Along one side. A `size` of 0 has no bound. Returns the length. */
static double window_side(double low, double high, int64_t start, int64_t size, int shrink,
                          int64_t *first) {
    low = floor(ldexp(low, -shrink) / WINDOW_STEP) * WINDOW_STEP;
    high = (floor(ldexp(high, -shrink) / WINDOW_STEP) + 1) * WINDOW_STEP;
    if (size) {
        low = fmax(low, (double)((start >> shrink) - 1));
        high = fmin(high, (double)(((start + size - 1) >> shrink) + 2));
    }
    *first = (int64_t)low;
    return fmax(0, high - low);
}

static struct lp_window window_on(zoe_grid grid, struct lp_region view, int shrink) {
    for (struct lp_window window = {.shrink = shrink};; window.shrink++) {
        double width =
            window_side(view.left, view.right, grid.x, grid.width, window.shrink, &window.x);
        double height =
            window_side(view.top, view.bottom, grid.y, grid.height, window.shrink, &window.y);
        if (width <= LARGEST_WINDOW && height <= LARGEST_WINDOW)
            return (struct lp_window){window.x, window.y, (int)width, (int)height, window.shrink};
    }
}

/* Keeps the past of what stays in view. */
static void move_window(struct lp_field *field, struct lp_window to) {
    struct lp_field old = *field;
    field->codes = field->samples = NULL;
    lp_field_clear(field, to);
    int64_t dx = to.x - old.window.x, dy = to.y - old.window.y;
    if (old.codes && !to.shrink && !old.window.shrink && llabs(dx) < LARGEST_WINDOW &&
        llabs(dy) < LARGEST_WINDOW) {
        struct ui_rect kept =
            ui_overlap((struct ui_rect){0, 0, old.window.width, old.window.height},
                       (struct ui_rect){(int)dx, (int)dy, to.width, to.height});
        for (int y = kept.y; kept.width && y < kept.y + kept.height; y++)
            memcpy(field->codes + (y - dy) * to.width + kept.x - dx,
                   old.codes + y * old.window.width + kept.x, (size_t)kept.width);
        field->generation = old.generation;
    }
    lp_field_free(&old);
}

/* `step` is 1 if time has passed, and 0 if not. Written without branches, to be vectorised. */
static void age(uint8_t *restrict codes, const uint8_t *restrict states, size_t count, uint8_t step,
                uint8_t trail) {
    uint8_t arrival = step ? LP_NEWBORN : LP_MATURE;
    for (size_t i = 0; i < count; i++) {
        uint8_t old = codes[i], older = old + step, faded = old - step;
        older = older > LP_OLDEST ? LP_OLDEST : older;
        faded = faded < LP_ZONE - step ? faded : LP_EMPTY;
        uint8_t if_live = old >= LP_NEWBORN ? older : arrival;
        uint8_t if_dead = old >= LP_NEWBORN ? trail : faded;
        codes[i] = states[i] ? if_live : if_dead;
    }
}

/* Life is seldom more than half full. */
static void shade(uint8_t *restrict codes, const uint8_t *restrict shares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t level = shares[i] < 128 ? shares[i] / 8 : LP_CODES - LP_CROWD - 1;
        codes[i] = shares[i] ? LP_CROWD + level : LP_EMPTY;
    }
}

static void mark_walls(struct lp_field *field, zoe_grid grid) {
    struct lp_window window = field->window;
    int64_t side = INT64_C(1) << window.shrink;
    for (int64_t x = window.x; x < window.x + window.width; x++) {
        lp_field_mark(field, x * side, grid.y - side, LP_WALL);
        lp_field_mark(field, x * side, grid.y + grid.height - 1 + side, LP_WALL);
    }
    for (int64_t y = window.y; y < window.y + window.height; y++) {
        lp_field_mark(field, grid.x - side, y * side, LP_WALL);
        lp_field_mark(field, grid.x + grid.width - 1 + side, y * side, LP_WALL);
    }
}

static zoe_status sample(struct lp_field *field, zoe_world *world, zoe_error *err) {
    struct lp_window window = field->window;
    zoe_int *x = required(zoe_int_new(window.x * (INT64_C(1) << window.shrink)));
    zoe_int *y = required(zoe_int_new(window.y * (INT64_C(1) << window.shrink)));
    zoe_view view = {x, y, (unsigned)window.shrink, (uint32_t)window.width,
                     (uint32_t)window.height};
    zoe_status status =
        area_of(window) ? zoe_world_sample(world, &view, field->samples, err) : ZOE_OK;
    zoe_int_free(x);
    zoe_int_free(y);
    return status;
}

zoe_status lp_field_update(struct lp_field *field, zoe_world *world, int64_t generation,
                           zoe_grid grid, struct lp_region view, int shrink, zoe_error *err) {
    struct lp_window window = window_on(grid, view, shrink), old = field->window;
    if (!field->codes || window.x != old.x || window.y != old.y || window.width != old.width ||
        window.height != old.height || window.shrink != old.shrink)
        move_window(field, window);
    else if (generation == field->generation)
        return ZOE_OK;
    TRY(sample(field, world, err));
    size_t count = area_of(window);
    uint8_t step = field->generation >= 0 && generation != field->generation;
    if (window.shrink)
        shade(field->codes, field->samples, count);
    else
        age(field->codes, field->samples, count, step,
            step && !field->plain ? FRESH_TRAIL : LP_EMPTY);
    field->generation = generation;
    unsigned live = 0;
    for (size_t i = 0; i < count; i++)
        live += field->samples[i] != 0;
    field->live = live;
    if (grid.width)
        mark_walls(field, grid);
    return ZOE_OK;
}

static void ramp(ui_colour *palette, int first, int last, ui_colour from, ui_colour to) {
    for (int code = first; code <= last; code++)
        palette[code] = ui_mix(from, to, (double)(code - first) / (last - first));
}

void lp_palette(enum lp_style style, ui_colour wall, ui_colour out[LP_CODES]) {
    static const ui_colour floor = 0x12101c, embers = 0x7a1f78;
    static const struct {
        ui_colour newborn, mature, oldest;
    } looks[] = {[LP_TILES] = {0xffffff, 0xf0f0fa, 0xd2d2e8},
                 [LP_CUBES] = {0xb4f0ff, 0x48bcff, 0x3484f0},
                 [LP_SPHERES] = {0xffd878, 0xff9424, 0xe8601c}};
    for (int code = 0; code < LP_CODES; code++) {
        double heat = code < LP_ZONE ? (double)code / FRESH_TRAIL : 0;
        out[code] = ui_mix(floor, embers, heat * heat);
    }
    out[LP_ZONE] = 0x322c50;
    out[LP_WALL] = wall;
    out[LP_REMOVED] = 0xa8323c;
    out[LP_PLACED] = 0x7cf08c;
    ramp(out, LP_NEWBORN, LP_MATURE, looks[style].newborn, looks[style].mature);
    ramp(out, LP_MATURE, LP_OLDEST, looks[style].mature, looks[style].oldest);
    ramp(out, LP_CROWD, LP_CODES - 1, ui_mix(floor, looks[style].oldest, 0.55),
         looks[style].newborn);
}
