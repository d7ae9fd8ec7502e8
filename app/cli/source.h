/* From a PATTERN argument to a pattern. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "command.h"

#define SOURCE_HELP                                                                                \
    "PATTERN is a file (RLE, macrocell, .cells, Life 1.05 or 1.06, gzipped or not),\n"             \
    "- for standard input, a name from zoe list, RLE such as 'bo$2bo$3o!', or\n"                   \
    "random:WxH.\n"

/* Reports its own failure. */
enum outcome source_load(const struct call *call, const char *argument, zoe_pattern **out);

#endif
