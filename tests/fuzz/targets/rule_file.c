/* Tables, trees and colours in .rule files. The text kept for saving must give the rule again. */
#include "fuzz.h"

static zoe_status find(const char *text, size_t length, zoe_rule **out, zoe_error *err) {
    return zoe_rule_find("Fuzzed", &(zoe_rule_places){text, length}, out, err);
}

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    zoe_rule *rule = NULL, *again = NULL;
    zoe_error err = {0};
    if (!accepted(find(text, length, &rule, &err), &err))
        return;
    const char *kept = zoe_rule_embedded_text(rule);
    EXPECT(find(kept, strlen(kept), &again, &err) == ZOE_OK);
    EXPECT(zoe_rule_states(rule) == zoe_rule_states(again));
    for (unsigned state = 0; state < zoe_rule_states(rule); state++)
        EXPECT(zoe_rule_colour(rule, state) == zoe_rule_colour(again, state));
    try_rule(ctx, rule);
    zoe_rule_free(rule);
    zoe_rule_free(again);
}
