/* What the command says on standard error, and the status that it exits with. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include <zoe/zoe.h>

enum outcome {
    DONE = 0,
    BAD_INPUT = 1, /* or failed I/O */
    BAD_USAGE = 2,
    HIT_LIMIT = 3,
    INTERRUPTED = 130,
};

/* Returns early with any outcome but DONE. */
#define PROCEED(call)                                                                              \
    do {                                                                                           \
        enum outcome outcome_ = (call);                                                            \
        if (outcome_ != DONE)                                                                      \
            return outcome_;                                                                       \
    } while (0)

/* Replaces whatever a terminal would act on, and returns `text`. */
char *printable(char *text);

/* Prints "zoe: ..." as one printable line. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define COMPLAIN(outcome, ...) (say(__VA_ARGS__), (outcome))

enum outcome outcome_of(zoe_status status);
/* Prints "zoe: SUBJECT:LINE: cause". */
enum outcome complain_about(const char *subject, const zoe_error *err);

/* Says so if the GPU has failed since the last call. `has_line` may be NULL. It says whether a line
 * of progress is on the terminal, which is then cleared first. */
void tell_of_gpu_failure(zoe_context *ctx, bool *has_line);

/* At the end of a command. `was_asked` says whether --gpu was given. */
void tell_of_gpu_at_end(zoe_context *ctx, bool was_asked);

/* Flushes standard output, and reports the first failure to write to it. */
enum outcome finish_output(void);

/* Ends the program if a small allocation has failed. */
void *required(void *allocated);

#endif
