/* What zoe search and zoe merge do with a haul. Each function reports its own failure. */
#ifndef CLI_SEARCH_REPORT_H
#define CLI_SEARCH_REPORT_H

#include "command.h"

#define HAUL_OUTPUT_HELP                                                                           \
    "-o saves the haul in apgsearch's format, or as a page of pictures if the name\n"              \
    "ends in .html. --html saves such a page as well.\n"

#define HTML_OPTION                                                                                \
    { "html", 0, "FILE", "save a page with a picture of each object" }

/* A number with its thousands marked: "1,234". */
struct grouped {
    char text[32];
};
struct grouped grouped(uint64_t number);

/* Reads a file, or standard input for "-". */
enum outcome haul_load(const struct call *call, const char *path, zoe_haul **out);

/* Finds out whether the results could be saved. `page` is the value of --html. */
enum outcome haul_check_outputs(const struct options *options, const char *page);
/* Saves the haul wherever the options say, and shows its census. */
enum outcome haul_deliver_results(const struct options *options, const char *page, zoe_haul *haul);

/* As a PATTERN argument, quoted for the shell if need be, which can take four bytes for one. */
struct soup_name {
    char text[4 * (ZOE_MAX_ROOT_BYTES + 100)];
};
struct soup_name soup_name(const char *symmetry, zoe_soup_id soup);

#endif
