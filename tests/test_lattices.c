/* Whatever moves triangles or hexagons must leave them to evolve as they would have. */
#include "support/support.h"

#define TRIANGLES "R1,C0,S3-5,B4,NL"
/* It dies if its triangles point the other way. */
#define STILL_LIFE "2b2o$b3o!"
#define HEADER "x = 4, y = 2, rule = " TRIANGLES

static const char *const grids[] = {"", ":T40,40", ":T42,40", ":P7,9", ":P5,4", ":P4,5"};

/* Frees the pattern. */
static void assert_still(zoe_pattern *pattern) {
    struct cells before = cells_of(pattern);
    pattern = after(pattern, "1");
    struct cells now = cells_of(pattern);
    assert_int_equal(now.count, 5);
    assert_true(cells_equal(&before, &now));
    free(before.at);
    free(now.at);
    zoe_pattern_free(pattern);
}

static zoe_pattern *snapshot(zoe_editor *editor) {
    zoe_pattern *pattern = NULL;
    MUST(zoe_editor_snapshot(editor, &pattern, &err));
    return pattern;
}

static void reading_and_centring_keep_directions(void **state) {
    static const char *const files[] = {
        HEADER "\n" STILL_LIFE,
        "#CXRLE Pos=101,-3\n" HEADER "\n" STILL_LIFE,
        "#CXRLE Pos=1,0\n" HEADER ":T42,40\n" STILL_LIFE,
        HEADER ":T42,40\n" STILL_LIFE,
        "#R " TRIANGLES "\n..**\n.***\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_still(parse(*state, files[i], NULL));
        for (size_t j = 0; j < COUNT_OF(grids); j++) {
            char rule[64];
            snprintf(rule, sizeof rule, TRIANGLES "%s", grids[j]);
            zoe_pattern *pattern = parse(*state, files[i], rule);
            zoe_pattern_recentre(pattern);
            assert_still(pattern);
            assert_still(parse(*state, files[i], *grids[j] ? grids[j] : ":"));
        }
    }
}

static void a_new_grid_and_a_paste_keep_directions(void **state) {
    zoe_pattern *pattern = parse(*state, "#CXRLE Pos=101,-3\n" HEADER "\n" STILL_LIFE, NULL);
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        zoe_editor *editor = NULL;
        zoe_rule *rule = NULL;
        MUST(zoe_editor_new(pattern, &editor, &err));
        MUST(zoe_rule_with_grid(zoe_pattern_rule(pattern), grids[i], &rule, &err));
        MUST(zoe_editor_set_rule(editor, rule, false, &err));
        assert_still(snapshot(editor));
        zoe_editor_free(editor);

        for (int64_t left = -2; left < 0; left++) {
            zoe_pattern *empty = NULL;
            zoe_int *x = zoe_int_new(left), *y = zoe_int_new(0);
            MUST(zoe_pattern_from_cells(*state, rule, NULL, 0, &empty, &err));
            MUST(zoe_editor_new(empty, &editor, &err));
            MUST(zoe_editor_paste(editor, pattern, x, y, &err));
            assert_still(snapshot(editor));
            zoe_editor_free(editor);
            zoe_pattern_free(empty);
            zoe_int_free(x);
            zoe_int_free(y);
        }
        zoe_rule_free(rule);
    }
    zoe_pattern_free(pattern);
}

/* Frees the pattern. */
static int64_t later_population(zoe_pattern *pattern) {
    pattern = after(pattern, "6");
    int64_t population = small(zoe_pattern_extent(pattern).population);
    zoe_pattern_free(pattern);
    return population;
}

static void a_turn_keeps_the_evolution_or_is_refused(void **state) {
    static const struct {
        const char *rule, *turns;
    } rows[] = {
        {"B45/S3456L", "123"}, {"B2/S34H", "347"},    {"R2,C0,S4-8,B5-6,NH", "347"},
        {"B1/S12HT", "4"},     {"B3/S23", "1234567"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (int shape = 0; shape < 4; shape++) {
            zoe_soup soup = {20 + (uint64_t)shape % 2, 20 + (uint64_t)shape / 2, 0.4, "turn"};
            zoe_pattern *pattern = NULL;
            MUST(zoe_pattern_random(*state, &soup, &(zoe_read_options){rows[i].rule}, NULL,
                                    &pattern, &err));
            for (zoe_turn turn = ZOE_FLIP_LEFT_RIGHT; turn <= ZOE_FLIP_ANTIDIAGONAL; turn++) {
                zoe_status expected =
                    strchr(rows[i].turns, '0' + (int)turn) ? ZOE_OK : ZOE_E_UNSUPPORTED;
                zoe_editor *editor = NULL;
                zoe_pattern *turned = NULL;
                zoe_rect rect = {zoe_int_new(0), zoe_int_new(0), zoe_int_new((int64_t)soup.width),
                                 zoe_int_new((int64_t)soup.height)};
                MUST(zoe_editor_new(pattern, &editor, &err));
                int64_t population = later_population(snapshot(editor));
                assert_int_equal(zoe_editor_turn(editor, &rect, turn, NULL), expected);
                assert_int_equal(later_population(snapshot(editor)), population);
                assert_int_equal(zoe_pattern_turn(pattern, turn, &turned, NULL), expected);
                if (turned)
                    assert_int_equal(later_population(turned), population);
                zoe_int_free(rect.x);
                zoe_int_free(rect.y);
                zoe_int_free(rect.width);
                zoe_int_free(rect.height);
                zoe_editor_free(editor);
            }
            zoe_pattern_free(pattern);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_and_centring_keep_directions),
        cmocka_unit_test(a_new_grid_and_a_paste_keep_directions),
        cmocka_unit_test(a_turn_keeps_the_evolution_or_is_refused),
    };
    return cmocka_run_group_tests(tests, with_context, without_context);
}
