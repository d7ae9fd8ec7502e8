/* Smooth-edged, shaded shapes, four pixels at a time. */
#ifndef LIFEPLUS_BRUSH_H
#define LIFEPLUS_BRUSH_H

#include "ui/canvas.h"

typedef float lp_four __attribute__((vector_size(16)));

/* A convex quadrilateral. Its light goes from `light` at its first side to `light + fade` at its
 * third, and its edges gleam over `bevel` pixels. Light is from 0 to 1. */
struct lp_face {
    lp_four x, y; /* the corners in order, either way round */
    float light, fade, bevel;
};

/* A ball, seen as an ellipse. Within it, (u, v) is the unit disc, and w points at the eye. */
struct lp_ball {
    float x, y, radius; /* in pixels, the last along its shorter axis */
    float half_width, half_height;
    float u_x, v_x, v_y; /* how far u and v go in a pixel */
    float light_u, light_v, light_w;
    float gleam_u, gleam_v;
    float clarity; /* 1 where there is no fog */
};

void lp_paint_face(const struct ui_pixels *pixels, const struct lp_face *face, ui_colour colour);
void lp_paint_ball(const struct ui_pixels *pixels, const struct lp_ball *ball, ui_colour colour);

#endif
