/* Rules and counts, as people write them. */
#include "support/support.h"

static void rules_get_their_canonical_names(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"B3/S23", "B3/S23"},
        {"b3s23", "B3/S23"},
        {"S23/B3", "B3/S23"},
        {"23/3", "B3/S23"},
        {"s32b3", "B3/S23"},
        {"B3/23", "B3/S23"},
        {" B3 / S23 ", "B3/S23"},
        {"B3_S23", "B3/S23"},
        {"life", "B3/S23"},
        {"Conway's Life", "B3/S23"},
        {"HighLife", "B36/S23"},
        {"Day & Night", "B3678/S34678"},
        {"2x2", "B36/S125"},
        {"34 Life", "B34/S34"},
        {"B2", "B2/S"},
        {"/2", "B2/S"},
        {"B/S012345678", "B/S012345678"},
        {"Life:T30", "B3/S23:T30,30"},
        {"b3/s23:t30,", "B3/S23:T30,30"},
        {"23/36:p10, 8", "B36/S23:P10,8"},
        {"B3/S23:T0,68", "B3/S23:T0,68"},
        {"B3/S23:T", "B3/S23"},
        {"B3/S23:T0,0", "B3/S23"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        zoe_rule *rule = NULL;
        MUST(zoe_rule_parse(rows[i][0], &rule, &err));
        assert_string_equal(zoe_rule_name(rule), rows[i][1]);
        zoe_rule_free(rule);
    }
    const zoe_named_rule *named = NULL;
    for (size_t i = 0; (named = zoe_named_rule_at(i)); i++) {
        zoe_rule *rule = NULL;
        MUST(zoe_rule_parse(named->name, &rule, &err));
        assert_string_equal(zoe_rule_name(rule), named->rule);
        zoe_rule_free(rule);
    }
}

static void other_rules_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", "unknown rule"},
        {"23", "unknown rule"},
        {"B3/B3", "unknown rule"},
        {"B3 23", "unknown rule"},
        {"B39/S23", "9 neighbours"},
        {"B03/S23", "B0"},
        {"B2/S34H", "B2/S34H"},
        {"B3/S2-i34q", "B3/S2-i34q"},
        {"345/2/4", "345/2/4"},
        {"LifeHistory", "LifeHistory"},
        {"Life:Q10,10", ":Q10,10"},
        {"Life:K10*,10", "not supported"},
        {"Life:T30+5,20", "not supported"},
        {"Life:T10x10", "not a grid"},
        {"Life:T2000000001,5", "limit"},
        {"Life:P99999999999999999999999", "limit"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        zoe_rule *rule = NULL;
        zoe_error err = {0};
        if (zoe_rule_parse(rows[i][0], &rule, &err) == ZOE_OK || !strstr(err.message, rows[i][1]))
            FAIL_TEST("\"%s\" gave \"%s\"", rows[i][0], err.message);
    }
}

static void counts_are_read_exactly_or_refused(void **state) {
    (void)state;
    static const char *const good[][2] = {
        {"0", "0"},
        {"1000", "1000"},
        {"1,234,567", "1234567"},
        {"1e6", "1000000"},
        {"25E2", "2500"},
        {"10^30", "1000000000000000000000000000000"},
        {"2^100", "1267650600228229401496703205376"},
        {"1^99999999999999999999", "1"},
    };
    static const char *const bad[] = {
        "",
        "-1",
        "+1",
        "1.5",
        "1.000",
        "1,00",
        "1000,000",
        "0,100",
        "1 000",
        "1e",
        "e6",
        "1e-3",
        "2^",
        "2^3^4",
        "0x10",
        "ten",
        "2^10001",
        "1e3011",
        "9^99999999999999999999",
    };
    zoe_int *count = zoe_int_new(0);
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        MUST(zoe_int_parse_count(count, good[i][0], &err));
        assert_number(count, good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (zoe_int_parse_count(count, bad[i], NULL) == ZOE_OK)
            FAIL_TEST("\"%s\" was taken as a count", bad[i]);
    zoe_int_free(count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_get_their_canonical_names),
        cmocka_unit_test(other_rules_are_refused_with_the_cause),
        cmocka_unit_test(counts_are_read_exactly_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
