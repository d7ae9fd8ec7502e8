/* Rules and grids. A rule's name must be a spelling of itself. */
#include "fuzz.h"

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    char *spelling = terminated(text, length);
    zoe_rule *rule = NULL, *again = NULL;
    zoe_error err = {0};
    if (accepted(zoe_rule_parse(spelling, &rule, &err), &err)) {
        EXPECT(zoe_rule_parse(zoe_rule_name(rule), &again, &err) == ZOE_OK);
        EXPECT(strcmp(zoe_rule_name(rule), zoe_rule_name(again)) == 0);
        EXPECT(zoe_rule_states(rule) == zoe_rule_states(again));
        try_rule(ctx, rule);
    }
    zoe_rule_free(rule);
    zoe_rule_free(again);
    free(spelling);
}
