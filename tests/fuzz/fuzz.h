/* What the fuzz targets share. Beyond what the sanitizers see, a target aborts on a wrong answer.
 */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zoe/zoe.h>

/* Each target defines this. `text` has `length` bytes, and no NUL after them. */
void fuzz(zoe_context *ctx, const char *text, size_t length);

#define EXPECT(claim) ((claim) ? (void)0 : fuzz_failed(__FILE__, __LINE__, #claim))
_Noreturn void fuzz_failed(const char *file, int line, const char *claim);

/* Whether the call worked. If it did not, its error must say why. */
bool accepted(zoe_status status, const zoe_error *err);

/* A copy that ends at the first NUL, for the caller to free. */
char *terminated(const char *text, size_t length);

/* Checks that the pattern comes back the same from each format that holds it, and can be run.
 * Frees it. */
void try_pattern(zoe_context *ctx, zoe_pattern *pattern);
/* Reads a file's bytes, and tries the pattern if there is one. */
void try_file(zoe_context *ctx, const void *bytes, size_t length, const zoe_read_options *options);
/* Runs a small soup in the rule. */
void try_rule(zoe_context *ctx, const zoe_rule *rule);

#endif
