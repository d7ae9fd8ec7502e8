/* What the screen asks of the session. Each order comes back, with its result, once it is done. */
#ifndef VIEWER_ORDER_H
#define VIEWER_ORDER_H

#include "rects.h"

enum order_kind {
    /* These replace the document, and give its pattern. */
    ORDER_ADOPT, /* `pattern` */
    ORDER_OPEN,  /* `builtin`, or else `text`, which is as a PATTERN argument */
    ORDER_TYPE,  /* `text`, as ZX81 Life takes it */
    ORDER_BLANK, /* under the same rule */

    /* These give `pattern`. */
    ORDER_PREVIEW,   /* as ORDER_OPEN, unless that takes long */
    ORDER_PARSE,     /* `text` */
    ORDER_TURN_CLIP, /* `clip`, by `turn` */
    ORDER_COPY,      /* `rect`, or all if that is empty; gives `text` too, unless it is vast */

    ORDER_SAVE,   /* as `text`, `as_edited` or as on show; `force` replaces a file */
    ORDER_FOLLOW, /* what is in `rect`, or all if that is empty */
    ORDER_TRAVEL, /* to generation `count`, or by so many in the direction `sign` */
    ORDER_RESET,
    ORDER_UNDO,
    ORDER_REDO,

    /* The rest are edits. */
    ORDER_DAB,     /* starts a stroke at the corner of `rect`: in `state`, or 0 if it has that */
    ORDER_STROKE,  /* goes on from the corner of `rect`, by its sides, which may be negative */
    ORDER_CUT,     /* as ORDER_COPY */
    ORDER_FILL,    /* `rect`, with `state` */
    ORDER_SCATTER, /* over `rect`, with `density` */
    ORDER_TURN,    /* `rect`, by `turn`; gives where it then lies */
    ORDER_PASTE,   /* `clip`, at the corner of `rect` */
    ORDER_RULE,    /* `text`: a rule, a grid or both; `force` drops the cells that do not suit */

    ORDER_RUN, /* is never given, but comes back when a run has failed */
};

struct order {
    enum order_kind kind;
    zoe_rect rect;
    zoe_int *count;
    int sign;
    char *text;
    zoe_pattern *pattern;
    const zoe_pattern *clip; /* lent until the order is back */
    const zoe_builtin *builtin;
    uint8_t state;
    zoe_turn turn;
    double density;
    bool force, as_edited;

    zoe_status status;
    zoe_error err;
    bool unsuited; /* it failed only for want of `force` */
    struct order *next;
};

/* Takes a copy of `text`, which may be NULL. */
struct order *order_new(enum order_kind kind, const char *text);
/* Accepts NULL. */
void order_free(struct order *order);

struct studio;

/* Any but ORDER_TRAVEL, which the session takes in stages. */
zoe_status order_perform(struct order *order, struct studio *studio, zoe_job *job);

#endif
