#include "scene.h"

#include <math.h>

#define SMALLEST_SOLID 2.5 /* pixels */
#define MOST_SOLIDS 20000

void lp_draw_scene(const struct lp_scene *scene, struct ui_pixels pixels) {
    const struct lp_field *field = scene->field;
    double solid_scale = SMALLEST_SOLID;
    if (field->window.shrink) {
        solid_scale = INFINITY;
    } else if (field->live > MOST_SOLIDS) {
        /* A crowded board gives up its smallest solids, so that a frame has only so many. */
        double density = (double)field->live / field->window.width / field->window.height;
        double foreshortening = -scene->lens.ahead.z;
        solid_scale = fmax(solid_scale, sqrt(density * pixels.width * pixels.height /
                                             foreshortening / MOST_SOLIDS));
    }
    lp_draw_floor(scene, solid_scale, pixels);
    lp_draw_solids(scene, solid_scale, pixels);
}
