/* Says what a pattern file becomes, and lists what is left.
 *
 *     cc fate.c $(pkg-config --cflags --libs zoe) -o fate && ./fate acorn.rle */
#include <inttypes.h>
#include <stdio.h>
#include <zoe/zoe.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: fate FILE\n", stderr);
        return 2;
    }
    zoe_context *ctx = NULL;
    zoe_pattern *pattern = NULL;
    zoe_fate *fate = NULL;
    zoe_error err;
    bool failed = zoe_context_new(NULL, &ctx, &err) ||
                  zoe_pattern_open(ctx, argv[1], NULL, NULL, &pattern, &err) ||
                  zoe_fate_find(pattern, 0, NULL, &fate, &err);
    if (failed) {
        fprintf(stderr, "%s: %s\n", argv[1], err.message);
    } else {
        puts(zoe_fate_name(fate->kind));
        for (size_t i = 0; i < fate->census_count; i++)
            printf("%" PRIu64 " %s\n", fate->census[i].count, fate->census[i].apgcode);
    }
    zoe_fate_free(fate);
    zoe_pattern_free(pattern);
    zoe_context_free(ctx);
    return failed;
}
