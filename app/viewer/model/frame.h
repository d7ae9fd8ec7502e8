/* What the screen asks to see, and the picture and figures that it gets. */
#ifndef VIEWER_FRAME_H
#define VIEWER_FRAME_H

#include "camera.h"

#define GRAPH_LENGTH 400

enum tracking {
    TRACK_NOTHING,
    TRACK_MOTION, /* the camera's centre is left to the session */
    TRACK_BOX,    /* and its zoom too */
};

struct lens {
    struct camera camera;
    enum tracking tracking;
    bool shaded, shows_active; /* where they can be: unshrunk, and with two states */
};

void lens_copy(struct lens *lens, const struct lens *from);
/* Whether they would give the same frame. */
bool lenses_match(const struct lens *a, const struct lens *b);

/* The population at the latest generations that were shown. */
struct graph {
    double generations[GRAPH_LENGTH], populations[GRAPH_LENGTH];
    size_t count;
};

/* In place of any points from that generation on. */
void graph_add(struct graph *graph, double generation, double population);

struct frame {
    struct lens lens; /* as tracking left it */
    zoe_rect area;    /* the part of the view that is on the grid */
    zoe_view view;    /* of that area */
    uint8_t *cells;
    bool shaded; /* they are shades, and not what the view gives */

    zoe_rule *rule; /* NULL until a pattern is open */
    zoe_int *generation, *population;
    zoe_rect box;
    bool unsaved;
    const char *engine; /* NULL while none is at work */
    double rate;
    struct graph graph;
};

struct frame *frame_new(void);
void frame_free(struct frame *frame);
/* Sets the area and the view from the lens and the rule, and makes room for the cells. */
void frame_lay_out(struct frame *frame);

#endif
