/* Where a resulting pattern goes. Each function reports its own failure. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "command.h"

#define DESTINATION_HELP                                                                           \
    "A file's extension decides its format: .rle, .mc, .cells, .lif (Life 1.05) or\n"              \
    "_106.lif, each also with .gz.\n"

struct destination {
    const char *path; /* NULL for standard output */
    zoe_format format;
    size_t stem_length; /* of the path, without its extension */
};

bool is_standard_output(const char *path);

/* Finds out all that can be known before there is a result. `path` may be "-". */
enum outcome destination_prepare(const struct options *options, const char *path,
                                 struct destination *out);
enum outcome destination_check_rule(const struct destination *to, const zoe_rule *rule);

enum outcome destination_save(const struct call *call, const struct destination *to,
                              zoe_pattern *pattern, zoe_job *job);
/* For a run that stopped short. It replaces no file, and says where the pattern went. */
enum outcome destination_save_partial(const struct call *call, const struct destination *to,
                                      zoe_pattern *pattern);

#endif
