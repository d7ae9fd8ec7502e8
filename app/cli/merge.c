/* zoe merge: adds hauls together. */
#include "haul_files.h"
#include "search_report.h"
#include "signals.h"
#include "source.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { HTML };

static enum outcome add_file(const struct call *call, const char *path, zoe_haul **sum) {
    zoe_haul *haul = NULL;
    PROCEED(haul_load(call, path, *sum ? &haul : sum));
    zoe_error err;
    zoe_status status = haul ? zoe_haul_merge(*sum, haul, &err) : ZOE_OK;
    zoe_haul_free(haul);
    return status == ZOE_OK ? DONE : complain_about(source_title(path), &err);
}

static void name_gap(const zoe_haul_gap *gap) {
    char soups[64];
    snprintf(soups, sizeof soups, "soups %" PRIu64 " to %" PRIu64, gap->soups.first,
             gap->soups.first + gap->soups.count - 1);
    if (!gap->shards)
        say("%s of root %s are missing", soups, gap->soups.root);
    else if (gap->first_shard == gap->last_shard)
        say("shard %" PRIu64 "/%" PRIu64 " of root %s is missing (%s)", gap->first_shard,
            gap->shards, gap->soups.root, soups);
    else
        say("shards %" PRIu64 "/%" PRIu64 " to %" PRIu64 "/%" PRIu64 " of root %s are missing (%s)",
            gap->first_shard, gap->shards, gap->last_shard, gap->shards, gap->soups.root, soups);
}

static void name_gaps(const zoe_haul *haul) {
    size_t count = zoe_haul_gaps(haul, NULL, 0);
    zoe_haul_gap *gaps = required(calloc(count + 1, sizeof *gaps));
    zoe_haul_gaps(haul, gaps, count);
    for (size_t i = 0; i < count; i++)
        name_gap(&gaps[i]);
    free(gaps);
}

static enum outcome perform_merge(const struct call *call) {
    const struct options *options = call->options;
    zoe_haul *sum = NULL;
    enum outcome outcome = haul_check_outputs(options, options->own[HTML]);
    signals_break_reads_after(options->max_time);
    for (int i = 0; i < options->operand_count && outcome == DONE; i++)
        outcome = add_file(call, options->operands[i], &sum);
    signals_break_reads_after(0);
    if (outcome == DONE)
        outcome = haul_save_outputs(call, options->own[HTML], sum);
    if (outcome == DONE)
        outcome = haul_show(options, options->own[HTML], sum);
    if (outcome == DONE)
        name_gaps(sum);
    zoe_haul_free(sum);
    return outcome;
}

const struct command merge_command = {
    .name = "merge",
    .summary = "add the hauls of soup searches together",
    .operands = "HAUL...",
    .fewest_operands = 1,
    .most_operands = INT_MAX,
    .options =
        (const enum option_id[]){OPTION_OUTPUT, OPTION_FORCE, OPTION_JSON, OPTION_QUIET,
                                 OPTION_MAX_TIME, OPTION_MAX_MEMORY, OPTION_HELP, OPTION_END},
    .own_options = (const struct option_form[]){[HTML] = HTML_OPTION, {0}},
    .description =
        "Adds up hauls from zoe search or apgsearch, and shows their census. It refuses\n"
        "hauls of different rules or symmetries, and any that would count a soup twice.\n"
        "It names the shards that are missing.\n\n" HAUL_OUTPUT_HELP,
    .examples = "  zoe merge shard-*.txt -o all.txt\n"
                "  zoe merge all.txt -o census.html\n",
    .perform = perform_merge,
};
