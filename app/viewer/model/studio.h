/* All that the session's thread works on: the document, and what is kept in order to show it. */
#ifndef VIEWER_STUDIO_H
#define VIEWER_STUDIO_H

#include "backup.h"
#include "cli/command.h"
#include "document.h"
#include "frame.h"
#include "oracle.h"
#include "trails.h"

/* The line along which a followed ship flies. */
struct course {
    struct motion motion;
    struct camera camera; /* centred on it at `generation` */
    zoe_int *generation;
    bool chosen; /* by the user, and so kept through edits */
};

struct studio {
    struct options options; /* for opening patterns: the command's, less those for its own */
    char seed[24];          /* of the next soup */
    zoe_context *ctx;
    struct document document;
    struct backup backup;
    uint8_t stroke_state;

    struct oracle *oracle;
    uint64_t story_asked; /* of the document, when the oracle was last asked */
    double ask_at;        /* as ui_now(); when to ask, or to ask again */
    double patience;      /* the seconds between askings, while the fate stays unknown */

    struct course course;
    struct graph graph;
    struct trails trails;
    uint64_t epoch_shown, story_shown;
    zoe_int *generation_shown;
};

void studio_init(struct studio *studio, const struct call *call, struct ui *ui);
void studio_clear(struct studio *studio);
void studio_reseed(struct studio *studio);

/* Makes sure that the document has a world. */
zoe_status studio_start(struct studio *studio, zoe_job *job, zoe_error *err);
/* From now on the camera may follow what is in `rect`, if that is a ship; or with NULL, all. */
zoe_status studio_follow(struct studio *studio, const zoe_rect *rect, zoe_job *job, zoe_error *err);
/* Fills in a frame whose lens is set. After a failure it has no cells, but can be drawn. */
zoe_status studio_capture(struct studio *studio, struct frame *frame, zoe_error *err);

/* Drops the verdict if the document has moved on from it. */
void studio_review_fate(struct studio *studio);
/* When the oracle should next be asked, as ui_now(); or INFINITY. */
double studio_fate_is_due(const struct studio *studio, bool running);
void studio_ask_fate(struct studio *studio);

#endif
