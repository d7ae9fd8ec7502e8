/* From a PATTERN argument to a pattern. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "command.h"

#define SOURCE_HELP                                                                                \
    "PATTERN is a file (RLE, macrocell, .cells, Life 1.0x, MCell, PNG, zip; gzipped\n"             \
    "or not), - for standard input, a name from zoe list, an apgcode such as xq4_153,\n"           \
    "RLE such as 'bo$2bo$3o!', a search's soup:SYMMETRY:SEED, or random:WxH.\n"

/* For the list of a command that takes a PATTERN. */
#define SOURCE_OPTIONS                                                                             \
    OPTION_RULE, OPTION_RULES, OPTION_CROP, OPTION_INVERT, OPTION_TEXT, OPTION_DENSITY, OPTION_SEED

zoe_status source_read(const struct call *call, const char *argument, zoe_pattern **out,
                       zoe_error *err);
/* What to call the argument in a message. */
const char *source_title(const char *argument);

/* Whether the argument is random:WxH. */
bool source_is_random(const char *argument);
/* Refuses an option of SOURCE_OPTIONS that applies to none of the operands. */
enum outcome source_check_options(const struct options *options);

/* Says what the pattern's reader passed over or changed. */
void source_warn(const char *argument, const zoe_pattern *pattern);

/* Reports its own failure, and its warnings. */
enum outcome source_load(const struct call *call, const char *argument, zoe_pattern **out);

/* Checks --rule. An unknown name passes if one of the patterns might bring its table. */
enum outcome source_check_rule(const struct call *call);

#endif
