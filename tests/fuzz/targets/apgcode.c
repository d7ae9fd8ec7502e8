/* Apgcodes, in a rule of two states and in one of many. */
#include "fuzz.h"

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    static const zoe_read_options options[] = {{0}, {.rule = "345/2/7"}};
    char *code = terminated(text, length);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        zoe_pattern *pattern = NULL;
        zoe_error err = {0};
        if (accepted(zoe_pattern_from_apgcode(ctx, code, &options[i], &pattern, &err), &err))
            try_pattern(ctx, pattern);
    }
    free(code);
}
