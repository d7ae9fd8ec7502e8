/* Where a resulting pattern goes. Each function reports its own failure. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "command.h"

#define DESTINATION_HELP                                                                           \
    "A file's extension decides its format: .rle, .mc, .cells, .lif (Life 1.05) or\n"              \
    "_106.lif, each also with .gz.\n"

struct destination {
    const char *path; /* may be "-" */
    zoe_format format;
    size_t stem_length; /* of the path, without its extension */
};

/* Finds out all that can be known before there is a result. `path` may be "-". */
enum outcome destination_prepare(const struct options *options, const char *path,
                                 struct destination *out);
enum outcome destination_check_rule(const struct destination *to, const zoe_rule *rule);

enum result_kind {
    COPY,        /* of a pattern that is still to be had, so saving may be given up */
    WHOLE_RUN,   /* goes elsewhere if need be */
    PARTIAL_RUN, /* likewise, and replaces no file */
};

enum outcome destination_save(const struct call *call, const struct destination *to,
                              zoe_pattern *pattern, enum result_kind kind);
/* For a long run towards a picture that was not made. Saves the generation that it reached. */
void destination_rescue(const struct call *call, const char *picture, const zoe_pattern *pattern);

#endif
