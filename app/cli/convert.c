/* zoe convert: saves a pattern in another format. */
#include "destination.h"
#include "source.h"

static enum outcome perform_convert(const struct call *call) {
    char *const *operands = call->options->operands;
    struct destination destination;
    zoe_pattern *pattern = NULL;
    PROCEED(destination_prepare(call->options, operands[1], &destination));
    PROCEED(source_load(call, operands[0], &pattern));
    enum outcome outcome = destination_save(call, &destination, pattern, COPY);
    zoe_pattern_free(pattern);
    return outcome;
}

const struct command convert_command = {
    .name = "convert",
    .summary = "save a pattern in another format",
    .operands = "PATTERN FILE",
    .fewest_operands = 2,
    .most_operands = 2,
    .options =
        (const enum option_id[]){OPTION_FORMAT, OPTION_RECENTRE, SOURCE_OPTIONS, OPTION_QUIET,
                                 OPTION_MAX_TIME, OPTION_MAX_MEMORY, OPTION_HELP, OPTION_END},
    .description =
        "Saves a pattern as FILE, or with - writes it to standard output.\n\n" SOURCE_HELP
        "\n" DESTINATION_HELP,
    .examples = "  zoe convert gosper-gun gun.mc.gz\n"
                "  zoe convert gun.mc.gz gun.rle\n"
                "  zoe convert pulsar - --format cells\n",
    .perform = perform_convert,
};
