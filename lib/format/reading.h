/* What the readers of all formats share: the pattern being built, and how it is finished. */
#ifndef FORMAT_READING_H
#define FORMAT_READING_H

#include "base/error.h"
#include "base/job.h"
#include "base/span.h"
#include "pattern/canvas.h"
#include "pattern/pattern.h"

#include <zoe/format.h>

struct reading {
    struct span text;
    zoe_read_options options;
    zoe_job *job;
    zoe_error *err;

    zoe_pattern *pattern;
    struct canvas canvas;
    mpz_t offset[2];        /* added to the canvas's coordinates at the end */
    bool positioned;        /* the file says where the cells are */
    bool sized;             /* the file gives their width and height, as `size` */
    int64_t size[2];        /* by axis */
    const char *rule_at;    /* where the file names its rule, if it does */
    const char *checked_at; /* where the job was last checked */
};

typedef zoe_status reader(struct reading *reading, const void *source);

/* Runs `read`, then puts the cells on their grid and hands the pattern over. */
zoe_status read_with(reader *read, const void *source, zoe_context *ctx, struct span text,
                     const zoe_read_options *options, zoe_job *job, zoe_pattern **out,
                     zoe_error *err);

/* The line that a place in the text is on, or 0 for NULL. Counted only when there is an error. */
uint64_t reading_line(const struct reading *reading, const char *at);
#define REFUSE(reading, at, ...)                                                                   \
    FAIL_AT((reading)->err, ZOE_E_SYNTAX, reading_line(reading, at), __VA_ARGS__)
#define REFUSE_RANGE(reading, at, ...)                                                             \
    FAIL_AT((reading)->err, ZOE_E_RANGE, reading_line(reading, at), __VA_ARGS__)
zoe_status reading_refuse_cell_count(const struct reading *reading, const char *at);

/* Heeds the job and the memory budget. Cheap enough to call for each line. */
zoe_status reading_check(struct reading *reading, const char *at);

zoe_status reading_rule(struct reading *reading, struct span text);
/* Takes the "#R" or "#r" off a line that gives a rule. "#R 10 20" is a position instead. */
bool skip_rule_mark(struct span *line);
/* A decimal integer of any size, which must be all of `text`. `what` names it in errors. */
zoe_status reading_integer(struct reading *reading, struct span text, const char *what, mpz_t out);
zoe_status reading_generation(struct reading *reading, struct span text);

/* A second name or author becomes a comment. */
void reading_name(struct reading *reading, struct span text);
void reading_author(struct reading *reading, struct span text);
void reading_comment(struct reading *reading, struct span text);
/* A line that starts with '#': #N is the name, #O the author, and all else a comment. */
void reading_hash_line(struct reading *reading, struct span line);

/* The formats without fields for them put these at the start of a comment. */
#define NAME_LABEL "Name:"
#define AUTHOR_LABEL "Author:"
#define GENERATION_LABEL "Generation:"
bool starts_with_label(struct span comment);
void reading_labelled_comment(struct reading *reading, struct span text);

/* Whether a line is only the mark that opens or closes a block of code in a post. */
bool is_code_fence(struct span line);

#endif
