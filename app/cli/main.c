/* Finds the command, and sets up what every command needs. */
#include "command.h"
#include "signals.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {&run_command, &fate_command, &convert_command,
                                                 &list_command, NULL};

static void print_overview(FILE *to) {
    fputs("zoe runs and analyses patterns in Conway's Game of Life and rules like it.\n\n"
          "Usage: zoe COMMAND [OPTIONS]\n\nCommands:\n",
          to);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(to, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  zoe run acorn --gens 5206\n"
          "  zoe run gosper-gun --gens 2^100\n"
          "  zoe fate r-pentomino\n"
          "  zoe convert glider glider.rle\n\n"
          "zoe COMMAND --help says more, and zoe --version gives the version.\n",
          to);
}

static enum outcome print_help(const struct command *command) {
    printf("Usage: zoe %s %s [OPTIONS]\n\n%s\nOptions:\n", command->name, command->operands,
           command->description);
    options_print_help(command->options);
    printf("\nExamples:\n%s", command->examples);
    return DONE;
}

static enum outcome perform(const struct command *command, const struct options *options) {
    if (options->operand_count > command->most_operands)
        return COMPLAIN(BAD_USAGE, "\"%s\" is one argument too many; usage: zoe %s %s [OPTIONS]",
                        options->operands[command->most_operands], command->name,
                        command->operands);
    if (options->operand_count < command->fewest_operands)
        return COMPLAIN(BAD_USAGE, "%s needs %s; see zoe %s --help", command->name,
                        command->operands, command->name);
    struct call call = {.options = options};
    zoe_error err;
    if (zoe_context_new(&options->settings, &call.ctx, &err) != ZOE_OK)
        return COMPLAIN(BAD_USAGE, "%s", err.message);
    call.work = required(zoe_job_new());
    call.saving = required(zoe_job_new());
    if (options->given[OPTION_MAX_TIME])
        zoe_job_set_deadline(call.work, options->max_time);
    signals_stop_jobs(call.work, call.saving);
    enum outcome outcome = command->perform(&call);
    signals_stop_jobs(NULL, NULL);
    zoe_job_free(call.work);
    zoe_job_free(call.saving);
    zoe_context_free(call.ctx);
    return outcome;
}

static const struct command *find_command(const char *name) {
    const struct command *const *command = commands;
    while (*command && strcmp(name, (*command)->name) != 0)
        command++;
    return *command;
}

static enum outcome dispatch(int argc, char **argv) {
    if (argc < 1) {
        print_overview(stderr);
        return BAD_USAGE;
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("zoe %s\n", zoe_version());
        return DONE;
    }
    bool wants_help =
        !strcmp(argv[0], "help") || !strcmp(argv[0], "--help") || !strcmp(argv[0], "-h");
    if (wants_help && argc == 1) {
        print_overview(stdout);
        return DONE;
    }
    const struct command *command = find_command(argv[wants_help]);
    if (!command)
        return COMPLAIN(BAD_USAGE, "unknown command \"%s\"; see zoe --help", argv[wants_help]);
    if (wants_help)
        return print_help(command);
    struct options options;
    enum outcome outcome = options_parse(command->options, argc, argv, &options);
    if (outcome == DONE)
        outcome = options.given[OPTION_HELP] ? print_help(command) : perform(command, &options);
    options_free(&options);
    return outcome;
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "");
    enum outcome outcome = dispatch(argc - 1, argv + 1);
    enum outcome flushed = finish_output();
    return (int)(outcome == DONE ? flushed : outcome);
}
