/* Rules and counts, as people write them. */
#include "support/reference.h"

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
        {"Life:T30+5", "B3/S23:T30+5,30"},
        {"Life:T30,20-22", "B3/S23:T30,20-2"},
        {"Life:K30,20", "B3/S23:K30,20*"},
        {"Life:k30*-3,20", "B3/S23:K30*+1,20"},
        {"Life:K31*+1,20", "B3/S23:K31*,20"},
        {"Life:C30", "B3/S23:C30,30"},
        {"Life:S30", "B3/S23:S30"},
        {"Life:H32,12", "B3/S23:H32,12"},
        {"b2-as12", "B2-a/S12"},
        {"B2nic/S", "B2cin/S"},
        {"B2ceikn_S", "B2-a/S"},
        {"B4-qjrtwz/S", "B4aceikny/S"},
        {"B2-3/S", "B23/S"},
        {"B2-aceikn3/S", "B3/S"},
        {"b2s34h", "B2/S34H"},
        {"b2os2m34h", "B2o/S2m34H"},
        {"B13/S012v", "B13/S012V"},
        {"w030", "W30"},
        {"mapARYXfg==", "MAPARYXfg"},
        {"MAPARYX/g/3", "MAPARYX/g/3"},
        {"B03/S23", "B03/S23"},
        {"B2/S345/4", "345/2/4"},
        {"B2/S345/G4", "345/2/4"},
        {"B2/S345/C4", "345/2/4"},
        {"g4b2s345", "345/2/4"},
        {"345/2/4h", "345/2/4H"},
        {"Brian's Brain", "/2/3"},
        {"b3/s23history:t30", "LifeHistory:T30,30"},
        {"B2/S34HHistory", "B2/S34HHistory"},
        {"HighLifeSuper", "B36/S23Super"},
        {"lifeinvestigator", "LifeInvestigator"},
        {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"g3r5b34t45s34t58", "R5,C3,M1,S34..58,B34..45,NM"},
        {"Bosco:T3,0", "R5,C0,M1,S34..58,B34..45,NM:T10,10"},
        {"r5,c2,s33-57,b34-45,nm", "R5,C0,S33-57,B34-45"},
        {"R2,C3,S4,2,3,8,B,N+", "R2,C3,S2-4,8,B,N+"},
        {"r2b0000c0s0001e0z", "R2,C0,S0,6-9,B7-8"},
        {"R2,C0,S2,B3,N@8a1c53", "R2,C0,S2,B3,N@8A1C53"},
        {"23B3", "B3/S23"},
        {"3s23", "B3/S23"},
        {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
        {"Hexagonal Life", "B2/S34H"},
        {"day-night", "B3678/S34678"},
        {"Brian\u2019s_Brain", "/2/3"},
        {"HighLife-History", "B36/S23History"},
        {"23/03/2", "B03/S23"},
        {"MAPARYX/g/2", "MAPARYX/g"},
        {"R1,C0,M1,S0..5,B3..3,NM", "R1,C0,M1,S1..5,B3..3,NM"},
        {"R1,C0,M1,S0..0,B3..9,NM", "R1,C0,S,B3-8"},
        {"R1,C0,M1,S3..5,B3..3,NW111101111", "R1,C0,M0,S3..5,B3..3,NW111101111"},
        {"B4/S345L", "R1,C0,S3-5,B4,NL"},
        {"b4xs3yzl:t8", "R1,C0,S3,11-12,B4,10,NL:T8,8"},
        {"345/4/3L", "R1,C3,S3-5,B4,NL"},
        {"B1/S12LE", "R2,C0,S1-2,B1,N@011800L"},
        {"B2/S1HT", "R1,C0,S1,B2,N3"},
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
        {"Sparks.rule", "its name, \"Sparks\""},
        {"/rules/Sparks.rule:T9,9", "--rules"},
        {"NoSuchRule", "unknown rule \"NoSuchRule\""},
        {"23", "as in B3/S23"},
        {"B3/B3", "at \"B3\": B comes twice"},
        {"B3 23", "at \"23\""},
        {"B39/S23", "at \"9/S23\": 9 neighbours"},
        {"B2/S37H", "at \"7H\""},
        {"B3/S2-iz", "at \"z\": the count 2 takes only the letters aceikn"},
        {"B2a/S1V", "takes no letters"},
        {"W31", "at \"31\""},
        {"MAPARYXfhZ", "not 7"},
        {"345/2/257", "at \"257\""},
        {"/02/3", "B0"},
        {"B03/S23History", "at \"History\""},
        {"W30History", "at \"History\""},
        {"R501,C0,S,B", "at \"501,C0,S,B\""},
        {"R2,C0,S2..3,B3", "at \"..3,B3\""},
        {"R2,C0,M1,S2-3,B3-3,NM", "at \"-3,B3-3,NM\""},
        {"R2,C0,S2-25,B3", "at \"25,B3\": this neighbourhood counts 24"},
        {"R2,C0,S3-2,B3", "at \"2,B3\""},
        {"R2,C0,S2,B3,NQ", "at \"Q\""},
        {"R51,C0,S2,B3,NG", "limit 50"},
        {"R2,C0,S2,B3,N@8a1", "6 hexadecimal digits, not 3"},
        {"R2,C3,S2,B0", "two states"},
        {"Conway++", "unknown rule"},
        {"Conway--", "unknown rule"},
        {"HexLife", "B2/S34H, which is HexagonalLife, or B3o/S234-o6H"},
        {"Bugs", "B3567/S15678"},
        {"MajorityHistory", "B45678/S5678"},
        {"B3a3-c/S23", "the count 3 comes twice"},
        {"B3/S232", "the count 2 comes twice"},
        {"B44/S3L", "the count 4 comes twice"},
        {"B4/S1LE", "more than a cell's 3"},
        {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
        {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"},
        {"2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15", "PCA"},
        {"B3/S23|B2/S", "alternating"},
        {"Bosco:T", "give a size"},
        {"Bosco:K30", "at \"K30\""},
        {"Life:Q10,10", "at \"Q10,10\""},
        {"Life:K10*,10*", "at \"*\""},
        {"Life:K0,10", "unbounded"},
        {"Life:T30+5,20+1", "at \"+1\""},
        {"Life:T30+5,0", "at \"0\""},
        {"Life:P30+5,20", "at \"+5,20\""},
        {"Life:S30,20", "one size"},
        {"Life:T10x10", "at \"x10\""},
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

/* Golly reads the hexagon's rows in another order where a MAP has a number of states. */
static void a_map_of_two_states_keeps_its_meaning_under_its_name(void **state) {
    (void)state;
    zoe_rule *given = rule_of("MAPFgFoF2gXgH5oF4B+gH4A6A/2");
    zoe_rule *skewed = rule_of("MAPBCDEFGHIJKLMNOPQRSTUVA/2");
    for (zoe_rule **rule = (zoe_rule *[]){given, skewed, NULL}; *rule; rule++) {
        zoe_rule *named = rule_of(zoe_rule_name(*rule));
        assert_null(strstr(zoe_rule_name(*rule), "/2"));
        assert_memory_equal(named->lookups, (*rule)->lookups, sizeof named->lookups);
        zoe_rule_free(named);
        zoe_rule_free(*rule);
    }
}

static void triangular_suffixes_choose_among_the_twelve_neighbours(void **state) {
    (void)state;
    /* The rows above, at and below a cell whose long side is on top. */
    static const char *const rows[][2] = {
        {"B1/SL", "111111101101110"},  {"B1/SLE", "001000101000000"}, {"B1/SLV", "110111000101110"},
        {"B1/SLI", "101010101000100"}, {"B1/SLO", "010101000101010"}, {"B1/SLB", "011101101101010"},
        {"B1/SLR", "100010000000100"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        zoe_rule *rule = rule_of(rows[i][0]);
        for (int cell = 0; cell < 25; cell++) {
            int expected = cell >= 5 && cell < 20 && rows[i][1][cell - 5] == '1';
            assert_int_equal(rule->ranged.weights[0][cell], expected);
            assert_int_equal(rule->ranged.weights[1][24 - cell], expected);
        }
        zoe_rule_free(rule);
    }
}

/* A ship on the ZX81's screen comes back one row lower, and dies at the bottom. */
static void the_helix_carries_a_ship_down_the_screen(void **state) {
    (void)state;
    static const int seed[] = {99, 102, 135, 163, 167, 196, 197, 198, 199};
    static const int last[] = {254, 255, 285, 318, 319};
    zoe_rule *rule = rule_of("Life:H32,12");
    struct board board = board_new(&rule->grid, &(struct cells){0}, 0);
    uint8_t after_lap[384] = {0}, at_bottom[384] = {0};
    for (size_t i = 0; i < COUNT_OF(seed); i++)
        board.cells[seed[i] - 1] = after_lap[seed[i] + 31] = 1;
    for (size_t i = 0; i < COUNT_OF(last); i++)
        at_bottom[last[i] - 1] = 1;
    board_advance(&board, rule, 64);
    assert_memory_equal(board.cells, after_lap, sizeof after_lap);
    board_advance(&board, rule, 256 - 64);
    assert_memory_equal(board.cells, at_bottom, sizeof at_bottom);
    free(board.cells);
    zoe_rule_free(rule);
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
        cmocka_unit_test(a_map_of_two_states_keeps_its_meaning_under_its_name),
        cmocka_unit_test(triangular_suffixes_choose_among_the_twelve_neighbours),
        cmocka_unit_test(the_helix_carries_a_ship_down_the_screen),
        cmocka_unit_test(counts_are_read_exactly_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
