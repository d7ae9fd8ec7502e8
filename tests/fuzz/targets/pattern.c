/* Patterns in each format that is text. The length chooses the options. */
#include "fuzz.h"

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    static const zoe_read_options options[8] = {
        [5] = {.rule = ":T40,24", .crop = true}, [6] = {.rule = "/2/5"}, [7] = {.rule = ":P0,9"}};
    try_file(ctx, text, length, &options[length % 8]);
}
