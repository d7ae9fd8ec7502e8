#include "brush.h"

#include "ui/numbers.h"

#include <string.h>

typedef int32_t words __attribute__((vector_size(16)));
typedef uint16_t halves __attribute__((vector_size(16)));

static const lp_four lanes = {0, 1, 2, 3}, zeros = {0, 0, 0, 0}, ones = {1, 1, 1, 1};

/* C's vectors have no minimum, and compilers do not see one in a choice by mask. */
#ifdef __SSE__
static inline lp_four lesser(lp_four a, lp_four b) { return __builtin_ia32_minps(a, b); }
static inline lp_four greater(lp_four a, lp_four b) { return __builtin_ia32_maxps(a, b); }
#else
static inline lp_four chosen(words first, lp_four a, lp_four b) {
    return (lp_four)((first & (words)a) | (~first & (words)b));
}
static inline lp_four lesser(lp_four a, lp_four b) { return chosen(a < b, a, b); }
static inline lp_four greater(lp_four a, lp_four b) { return chosen(a > b, a, b); }
#endif

static inline lp_four unit(lp_four a) { return lesser(greater(a, zeros), ones); }
static inline lp_four rotated(lp_four a) { return (lp_four){a[1], a[2], a[3], a[0]}; }

/* The same weight, in 256ths, for both halves of each pixel. */
static inline halves weight(lp_four share) {
    words scaled = __builtin_convertvector(share * 256, words);
    return (halves)(scaled | scaled << 16);
}

/* Lays the colour, lit and then whitened by its gleam, over the share of each pixel that it covers.
 * Red and blue are multiplied side by side, as 16-bit halves. */
static inline void lay(uint32_t *pixels, int count, ui_colour colour, lp_four cover, lp_four light,
                       lp_four gleam) {
    uint32_t edge[4] = {0}, *at = count < 4 ? memcpy(edge, pixels, (size_t)count * 4) : pixels;
    halves old, paint = (halves)((words){0} + (int32_t)colour);
    memcpy(&old, at, sizeof old);
    lp_four whitened = cover * gleam;
    halves kept = 256 - weight(cover), lit = weight((cover - whitened) * light);
    halves white = weight(whitened) * 255;
    halves red_blue = (old & 255) * kept + (paint & 255) * lit + white;
    halves green = (old >> 8) * kept + (paint >> 8) * lit + white;
    halves mixed = red_blue >> 8 | (green & 0xff00);
    memcpy(at, &mixed, sizeof mixed);
    if (count < 4)
        memcpy(pixels, edge, (size_t)count * 4);
}

struct span {
    int first, end;
};

static inline struct span pixels_between(float low, float high, int size) {
    return (struct span){ui_max(0, (int)low), ui_min(size, (int)(high + 1))};
}

static inline struct span span_of(lp_four corners, int size) {
    lp_four low = lesser(corners, rotated(corners)), high = greater(corners, rotated(corners));
    return pixels_between(low[0] < low[2] ? low[0] : low[2], high[0] > high[2] ? high[0] : high[2],
                          size);
}

void lp_paint_face(const struct ui_pixels *pixels, const struct lp_face *face, ui_colour colour) {
    struct span across = span_of(face->x, pixels->width), down = span_of(face->y, pixels->height);
    /* For each side, a x + b y + c is how far inside it a pixel is. Lengths are good to 4%. */
    lp_four a = face->y - rotated(face->y), b = rotated(face->x) - face->x;
    lp_four run = greater(a, -a), rise = greater(b, -b);
    float turning = a[0] * b[1] - b[0] * a[1];
    if (turning > -0.05f && turning < 0.05f)
        return;
    lp_four scale = (turning > 0 ? 1.0f : -1.0f) /
                    (0.96f * greater(run, rise) + 0.4f * lesser(run, rise) + 1e-6f);
    a *= scale;
    b *= scale;
    lp_four c =
        a * ((float)across.first + 0.5f - face->x) + b * ((float)down.first + 0.5f - face->y);
    float depth = a[0] * (face->x[2] - face->x[0]) + b[0] * (face->y[2] - face->y[0]);
    float fade = face->fade / (depth + 1), light = face->light;
    float gleam = face->bevel < 1 ? 0.35f * face->bevel : 0.35f, dulling = 1 / (face->bevel + 0.5f);

    for (int y = down.first; y < down.end; y++, c += b) {
        uint32_t *row = pixels->at + y * pixels->stride;
        lp_four along = lanes;
        for (int x = across.first; x < across.end; x += 4, along += 4) {
            lp_four first = a[0] * along + c[0];
            lp_four inside = lesser(lesser(first, a[1] * along + c[1]),
                                    lesser(a[2] * along + c[2], a[3] * along + c[3]));
            lay(row + x, pixels->width - x, colour, unit(inside + 0.6f), unit(light + fade * first),
                gleam * unit(1 - inside * dulling));
        }
    }
}

void lp_paint_ball(const struct ui_pixels *pixels, const struct lp_ball *ball, ui_colour colour) {
    const struct lp_ball it = *ball;
    struct span across = pixels_between(it.x - it.half_width, it.x + it.half_width, pixels->width);
    struct span down = pixels_between(it.y - it.half_height, it.y + it.half_height, pixels->height);
    for (int y = down.first; y < down.end; y++) {
        uint32_t *row = pixels->at + y * pixels->stride;
        float dy = (float)y + 0.5f - it.y;
        lp_four dx = lanes + ((float)across.first + 0.5f - it.x);
        for (int x = across.first; x < across.end; x += 4, dx += 4) {
            lp_four u = it.u_x * dx, v = it.v_x * dx + it.v_y * dy;
            lp_four within = 1 - u * u - v * v;
            /* Near enough to the root of `within`, for light. */
            lp_four w = 0.2f + within * (1.35f - 0.55f * within);
            lp_four light =
                0.3f + 0.78f * greater(it.light_u * u + it.light_v * v + it.light_w * w, zeros);
            u -= it.gleam_u;
            v -= it.gleam_v;
            lp_four gleam = greater(1 - 3.2f * (u * u + v * v), zeros);
            gleam *= gleam;
            lay(row + x, pixels->width - x, colour, unit(within * (it.radius / 2) + 0.5f),
                lesser(light, ones), gleam * gleam * (0.85f * it.clarity));
        }
    }
}
