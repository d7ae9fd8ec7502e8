/* Every option of every command, in one table that serves parsing and help alike. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "messages.h"

enum option_id {
    OPTION_END, /* of a command's list */
    OPTION_GENS,
    OPTION_EVERY,
    OPTION_MAX_GENS,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_RECENTRE,
    OPTION_RULE,
    OPTION_CROP,
    OPTION_DENSITY,
    OPTION_SEED,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_QUIET,
    OPTION_MAX_TIME,
    OPTION_MAX_MEMORY,
    OPTION_THREADS,
    OPTION_ENGINE,
    OPTION_INSTRUCTION_SET,
    OPTION_HELP,
    OPTION_COUNT,
};

struct options {
    bool given[OPTION_COUNT];
    zoe_int *gens, *every, *max_gens; /* NULL unless given */
    const char *output, *seed;
    zoe_format format;
    zoe_read_options reading;
    double density, max_time;
    zoe_settings settings;
    zoe_engine engine;
    char **operands;
    int operand_count;
};

/* `argv[0]` is the command's name. options_free is due whatever the outcome. */
enum outcome options_parse(const enum option_id *allowed, int argc, char **argv,
                           struct options *out);
void options_free(struct options *options);
void options_print_help(const enum option_id *allowed);

#endif
