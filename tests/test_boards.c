/* Spectrum Life and ZX81 Life, against tables from independent simulations. */
#include "support/support.h"

static zoe_pattern *at_generation(zoe_context *ctx, const char *name, const char *typed,
                                  int generation) {
    zoe_pattern *pattern = NULL;
    if (typed)
        MUST(zoe_pattern_typed(ctx, typed, NULL, &pattern, &err));
    else
        MUST(zoe_pattern_builtin(ctx, zoe_builtin_find(name), NULL, &pattern, &err));
    char count[16];
    snprintf(count, sizeof count, "%d", generation);
    return after(pattern, count);
}

/* The live cells, numbered from 1 at the board's top left, or as pairs. Frees the pattern. */
static void assert_cells(zoe_pattern *pattern, bool as_pairs, const char *expected) {
    zoe_grid grid = zoe_rule_grid(zoe_pattern_rule(pattern));
    struct cells cells = cells_of(pattern);
    char text[1024] = "", *end = text;
    for (size_t i = 0; i < cells.count; i++) {
        int x = (int)(cells.at[i].x - grid.x), y = (int)(cells.at[i].y - grid.y);
        size_t room = (size_t)(text + sizeof text - end);
        end += as_pairs ? snprintf(end, room, " %d,%d", x, y)
                        : snprintf(end, room, " %d", (int)grid.width * y + x + 1);
    }
    assert_string_equal(text + (end > text), expected);
    free(cells.at);
    zoe_pattern_free(pattern);
}

static void spectrum_runs_out_at_74(void **state) {
    static const int rows[][2] = {{0, 20},  {20, 20}, {21, 19}, {22, 18}, {23, 19}, {31, 21},
                                  {32, 16}, {33, 13}, {34, 10}, {50, 10}, {61, 9},  {71, 11},
                                  {72, 6},  {73, 3},  {74, 0},  {100, 0}, {200, 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        zoe_pattern *pattern = at_generation(*state, "spectrum", NULL, rows[i][0]);
        assert_int_equal(small(zoe_pattern_extent(pattern).population), rows[i][1]);
        zoe_pattern_free(pattern);
    }
    assert_cells(at_generation(*state, "spectrum", NULL, 0), true,
                 "1,0 2,1 0,2 1,2 2,2 6,5 7,6 5,7 6,7 7,7 11,10 12,11 10,12 11,12 12,12 "
                 "16,15 17,16 15,17 16,17 17,17");
    assert_cells(at_generation(*state, "spectrum", NULL, 50), true,
                 "14,13 12,14 14,14 13,15 14,15 19,18 17,19 19,19 18,20 19,20");
}

static void zx81_flies_down_its_helix(void **state) {
    static const struct {
        const char *typed;
        int generation;
        const char *cells;
    } rows[] = {
        {NULL, 0, "99 102 135 163 167 196 197 198 199"},
        {NULL, 1, "134 135 164 165 167 168 196 197 198 199 229 230"},
        {NULL, 2, "133 134 135 136 164 168 200 228 231"},
        {NULL, 4, "101 104 137 165 169 198 199 200 201"},
        {NULL, 56, "127 130 163 191 195 224 225 226 227"},
        {NULL, 64, "131 134 167 195 199 228 229 230 231"},
        {NULL, 128, "163 166 199 227 231 260 261 262 263"},
        {NULL, 256, "254 255 285 318 319"},
        {NULL, 259, ""},
        {NULL, 1000, ""},
        {"###", 0, "99 100 101"},
        {"###", 1, "68 100 132"},
        {"\u2588 x.\u00a0\u00e9\r\n", 0, "99 101 104"},
        {"", 0, ""},
        {".............................###", 0, "128 129 130"},
        {".............................###", 1, "97 129 161"},
        {".............................###", 2, "128 129 130"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_cells(at_generation(*state, "zx81", rows[i].typed, rows[i].generation), false,
                     rows[i].cells);
}

static void zx81_never_updates_its_top(void **state) {
    const char *row = "x = 32, y = 12, rule = B3/S23:H32,12\n$7b3o!";
    assert_cells(parse(*state, row, NULL), false, "40 41 42");
    assert_cells(after(parse(*state, row, NULL), "1"), false, "41 73");
    assert_cells(after(parse(*state, row, NULL), "2"), false, "");
}

static void a_typed_string_fits_its_board(void **state) {
    char typed[400] = "";
    memset(typed, ' ', 186);
    memset(typed + 186, '#', 100);
    assert_cells(at_generation(*state, NULL, typed, 0), false, "285 286");
    zoe_pattern *pattern = NULL;
    MUST(zoe_pattern_typed(*state, "#.#", &(zoe_read_options){":H10,20"}, &pattern, &err));
    assert_cells(pattern, false, "33 35");
    assert_int_equal(zoe_pattern_typed(*state, "#\n#", NULL, NULL, NULL), ZOE_E_SYNTAX);
    assert_int_equal(zoe_pattern_typed(*state, "#", &(zoe_read_options){":H9,5"}, NULL, NULL),
                     ZOE_E_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spectrum_runs_out_at_74),
        cmocka_unit_test(zx81_flies_down_its_helix),
        cmocka_unit_test(zx81_never_updates_its_top),
        cmocka_unit_test(a_typed_string_fits_its_board),
    };
    return cmocka_run_group_tests(tests, with_context, without_context);
}
