/* Fates with known answers, the traps, and seeded soups against a plain search. */
#include "support/reference.h"

#include <inttypes.h>

/* A built-in pattern's name, an apgcode or RLE. */
static zoe_pattern *load(zoe_context *ctx, const char *text, const char *rule) {
    const zoe_builtin *builtin = zoe_builtin_find(text);
    return parse(ctx, builtin ? builtin->rle : text, rule);
}

/* Frees `pattern`. */
static zoe_fate *fate_of(zoe_pattern *pattern, int64_t max_generations) {
    zoe_fate *fate = NULL;
    MUST(zoe_fate_find(pattern, max_generations, NULL, &fate, &err));
    zoe_pattern_free(pattern);
    return fate;
}

static void append_number(char *text, const char *label, const zoe_int *number) {
    char *digits = number ? zoe_int_text(number) : NULL;
    if (digits)
        sprintf(text + strlen(text), " %s%s", label, digits);
    free(digits);
}

/* Like "settles at 1103 pop 116 p4". */
static void assert_verdict(const zoe_fate *fate, const char *pattern, const char *expected) {
    char got[200];
    snprintf(got, 40, "%s", fate->source ? fate->source : zoe_fate_name(fate->kind));
    append_number(got, "at ", fate->lifespan);
    append_number(got, "pop ", fate->population);
    append_number(got, "p", fate->period);
    if (fate->speed) {
        append_number(got, "dx ", fate->dx);
        append_number(got, "dy ", fate->dy);
        snprintf(got + strlen(got), 40, " %s", fate->speed);
    }
    if (strcmp(got, expected) != 0)
        FAIL_TEST("%s: got \"%s\", not \"%s\"", pattern, got, expected);
}

static void assert_census(const zoe_fate *fate, const char *pattern, const char *expected) {
    char got[1000] = "";
    assert_non_null(fate->census);
    for (size_t i = 0; i < MIN(fate->census_count, 15); i++) {
        const zoe_census_entry *entry = &fate->census[i];
        snprintf(got + strlen(got), 60, "%s%" PRIu64 " %s", i ? ", " : "", entry->count,
                 entry->name ? entry->name : entry->apgcode);
    }
    if (strcmp(got, expected) != 0)
        FAIL_TEST("%s: got \"%s\", not \"%s\"", pattern, got, expected);
}

struct row {
    const char *pattern, *rule, *verdict, *census;
};

static void check_rows(zoe_context *ctx, const struct row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        zoe_fate *fate = fate_of(load(ctx, rows[i].pattern, rows[i].rule), 0);
        assert_verdict(fate, rows[i].pattern, rows[i].verdict);
        if (rows[i].census)
            assert_census(fate, rows[i].pattern, rows[i].census);
        zoe_fate_free(fate);
    }
}

#define RABBIT_ASH                                                                                 \
    "136 blinker, 109 block, 65 beehive, 40 glider, 18 loaf, 18 boat, 7 ship, 4 tub, 3 pond, 2 "   \
    "toad"

static void methuselahs_have_their_published_fates(void **state) {
    static const struct row rows[] = {
        {"r-pentomino", NULL, "settles at 1103 pop 116 p4",
         "8 block, 6 glider, 4 beehive, 4 blinker, 1 loaf, 1 ship, 1 boat"},
        {"acorn", NULL, "settles at 5206 pop 633 p4",
         "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 pond, 2 barge, 1 "
         "mango"},
        {"diehard", NULL, "dies at 130 pop 0 p1", ""},
        {"rabbits", NULL, "settles at 17331 pop 1744 p4", RABBIT_ASH},
        {"o5bo$2bo3bo$2bo2bobo$bobo!", NULL, "settles at 17332 pop 1744 p4", RABBIT_ASH},
        {"lidka", NULL, "settles at 29055 pop 1625 p4",
         "135 blinker, 102 block, 57 beehive, 28 glider, 18 loaf, 15 boat, 6 ship, 5 pond, 2 tub, "
         "2 ship-tie, 1 long boat, 1 toad, 1 beacon"},
        {"pi-heptomino", NULL, "oscillator at 173 pop 55 p2", "6 block, 5 blinker, 2 pond"},
        {"b-heptomino", NULL, "settles at 148 pop 28 p4", "3 block, 2 glider, 1 ship"},
    };
    check_rows(*state, rows, COUNT_OF(rows));
    zoe_fate *fate = fate_of(load(*state, "52513m", NULL), 0);
    assert_verdict(fate, "52513m", "settles at 52513 pop 5052 p4");
    uint64_t objects = 0, gliders = 0;
    for (size_t i = 0; i < fate->census_count; i++) {
        objects += fate->census[i].count;
        gliders += strcmp(fate->census[i].apgcode, "xq4_153") ? 0 : fate->census[i].count;
    }
    assert_int_equal(objects, 1161);
    assert_int_equal(gliders, 92);
    zoe_fate_free(fate);
}

static void loops_have_their_period_and_speed(void **state) {
    static const struct row rows[] = {
        {"x = 0, y = 0\n!", NULL, "dies at 0 pop 0 p1", ""},
        {"2o$o!", NULL, "still at 1 pop 4 p1", "1 block"},
        {"glider", NULL, "spaceship at 0 pop 5 p4 dx 1 dy 1 c/4 diagonal", "1 glider"},
        {"hwss", NULL, "spaceship at 0 pop 13 p4 dx -2 dy 0 c/2 orthogonal",
         "1 heavyweight spaceship"},
        {"weekender", NULL, "spaceship at 0 pop 36 p7 dx 0 dy -2 2c/7 orthogonal", "1 weekender"},
        {"sir-robin", NULL, "spaceship at 0 pop 282 p6 dx -1 dy -2 (2,1)c/6", NULL},
        {"bo$o$o$bo!", "Seeds", "spaceship at 0 pop 4 p1 dx -1 dy 0 c orthogonal", "1 xq1_69"},
        /* Its population is always 5, and the cells come back only after a whole lap. */
        {"glider", ":T8,6", "oscillator at 0 pop 5 p96", "1 glider"},
        {"glider", ":T0,6", "spaceship at 0 pop 5 p24 dx 6 dy 0 c/4 orthogonal", NULL},
        {"r-pentomino", ":T128,128", "oscillator at 758 pop 149 p512", NULL},
        /* The joint period is the least common multiple. */
        {"3o20b2bo4bo$23b2ob4ob2o$25bo4bo!", NULL, "oscillator at 0 pop 15 p30",
         "1 blinker, 1 pentadecathlon"},
        /* A constant population, whose cells never come back. */
        {"2o8bo$2o9bo$9b3o!", NULL, "settles at 0 pop 9 p4", "1 block, 1 glider"},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void objects_are_split_as_on_catagolue(void **state) {
    static const struct row rows[] = {
        {"2ob2o$2ob2o!", NULL, "still at 0 pop 8 p1", "2 block"},
        {"bo$3o!", NULL, "oscillator at 9 pop 12 p2", "4 blinker"},
        {"7o!", NULL, "still at 14 pop 24 p1", "4 beehive"},
        {"2o$o2bo$2b2o!", NULL, "still at 0 pop 6 p1", "1 aircraft carrier"},
        {"2o$2o2$4o$o2bo!", NULL, "still at 0 pop 10 p1", "1 block on table"},
        {"2o$o$3bo$2b2o!", NULL, "oscillator at 0 pop 6 p2", "1 beacon"},
        {"pulsar", NULL, "oscillator at 0 pop 48 p3", "1 pulsar"},
        /* Loose sparks are part of their ship. */
        {"xq4_27de6z4eb776", NULL, "spaceship at 0 pop 27 p4 dx -2 dy 0 c/2 orthogonal",
         "1 xq4_27de6z4eb776"},
        {"queen-bee", NULL, "oscillator at 0 pop 20 p30", "1 queen bee shuttle"},
        /* The lower block keeps the table, and the upper one is an object of its own. */
        {"2o$2o2$2o$2o2$4o$o2bo!", NULL, "still at 0 pop 14 p1", "1 block, 1 block on table"},
        {"bo4bo$2bo4bo$3o2b3o!", NULL, "spaceship at 0 pop 10 p4 dx 1 dy 1 c/4 diagonal",
         "2 glider"},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

/* Some of its debris lies untouched for a whole period, and is still part of it. */
static const char cordership[] =
    "xq96_y8573w8aegvzys33zwg8gyvoozsvv0338gy2442cia049uo239e4z037e8x1z08464ogzy011zy3oozyf51gu"
    "ozyd2451032";

static void codes_come_back_from_any_phase_and_orientation(void **state) {
    static const char *const codes[] = {
        "xs4_33",
        "xs12_g8o653z11",
        "xs10_32qr",
        "xp2_318c",
        "xp15_4r4z4r4",
        "xq4_153",
        "xq4_27deee6",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xp30_w33z8kqrqk8zzzw33",
        "xq4_27de6z4eb776",
        cordership,
    };
    struct random random = {5};
    zoe_rule *life = rule_of("Life");
    for (size_t round = 0; round < 8 * COUNT_OF(codes); round++) {
        const char *code = codes[round / 8];
        char phase[8];
        snprintf(phase, sizeof phase, "%d", (int)random_between(&random, 0, 29));
        zoe_pattern *pattern = NULL;
        MUST(zoe_pattern_from_apgcode(*state, code, NULL, &pattern, &err));
        pattern = after(pattern, phase);
        struct cells cells = cells_of(pattern);
        zoe_pattern_free(pattern);
        for (size_t i = 0; i < cells.count; i++) {
            zoe_cell cell = round & 4 ? (zoe_cell){cells.at[i].y, cells.at[i].x} : cells.at[i];
            cells.at[i] = (zoe_cell){round & 1 ? -cell.x : cell.x, round & 2 ? -cell.y : cell.y};
        }
        MUST(zoe_pattern_from_cells(*state, life, cells.at, cells.count, &pattern, &err));
        zoe_fate *fate = fate_of(pattern, 0);
        assert_string_equal(fate->apgcode, code);
        assert_int_equal(fate->census_count, 1);
        assert_string_equal(fate->census->apgcode, code);
        zoe_fate_free(fate);
        free(cells.at);
    }
    zoe_rule_free(life);
}

static void gaps_and_oversized_objects_are_spelt_as_on_catagolue(void **state) {
    static const char *const rows[][2] = {
        {"2o39b2o$2o39b2o!", "xs8_33yz33"},
        {"2o41b2o$2o41b2o!", "xs8_33yzw33"},
        {"2o$2o300$300b2o$300b2o!", "ov_s8"},
        {"x = 0, y = 0\n!", "xs0_0"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        zoe_fate *fate = fate_of(parse(*state, rows[i][0], NULL), 0);
        assert_string_equal(fate->apgcode, rows[i][1]);
        zoe_fate_free(fate);
    }
}

static void profiles_have_the_published_figures(void **state) {
    zoe_fate *fate = fate_of(load(*state, "pulsar", NULL), 0);
    const zoe_profile *profile = fate->profile;
    uint64_t got[] = {profile->least_population, profile->most_population, profile->width,
                      profile->height,           profile->rotor,           profile->stator};
    assert_memory_equal(got, ((uint64_t[]){48, 72, 15, 15, 64, 24}), sizeof got);
    assert_float_equal(profile->heat, 42.67, 0.01);
    assert_float_equal(profile->volatility, 0.73, 0.01);
    zoe_fate_free(fate);
}

/* Moving the two objects apart only delays their fate. */
static void assert_delayed(zoe_context *ctx, const char *near, const char *far, int64_t delay) {
    zoe_fate *soon = fate_of(parse(ctx, near, NULL), 0), *late = fate_of(parse(ctx, far, NULL), 0);
    assert_non_null(late->lifespan);
    assert_true(small(soon->lifespan) > 0);
    assert_int_equal(late->kind, soon->kind);
    assert_int_equal(small(late->lifespan), small(soon->lifespan) + delay);
    assert_int_equal(small(late->population), small(soon->population));
    zoe_fate_free(soon);
    zoe_fate_free(late);
}

static void distant_meetings_are_foreseen(void **state) {
    /* A glider and a block; two gliders head on; and a c/2 ship behind a c/7 one. */
    assert_delayed(*state, "bo$2bo$3o10$10b2o$10b2o!", "bo$2bo$3o1000010$1000010b2o$1000010b2o!",
                   4000000);
    assert_delayed(*state, "bo$2bo$3o10$10b3o$10bo$11bo!",
                   "bo$2bo$3o500010$500010b3o$500010bo$500011bo!", 1000000);
#define CHASE(gap)                                                                                 \
    "b2o2bob2o" gap "bbo2bo$o2bo2b2ob" gap "bo$bobo5b" gap "bo3bo$2bo6b" gap                       \
    "b4o$8bo$6b3o$5bo$6bo$7b2o!"
    assert_delayed(*state, CHASE("20"), CHASE("500020"), 1400000);

    zoe_fate *fate =
        fate_of(parse(*state, "bo$2bo$3o1000010$1000010b2o$1000010b2o!", NULL), 100000);
    assert_verdict(fate, "a meeting beyond the limit", "unknown");
    assert_int_equal(fate->generations_examined, 100000);
    zoe_fate_free(fate);
}

static void near_misses_are_told_from_hits(void **state) {
    for (int lane = 0; lane < 18; lane++) {
        char text[64];
        snprintf(text, sizeof text, "bo$2bo$3o5000$%db2o$%db2o!", 4993 + lane, 4993 + lane);
        zoe_pattern *passed = after(parse(*state, text, NULL), "21000");
        zoe_extent extent = zoe_pattern_extent(passed);
        bool misses =
            small(extent.population) == 9 && small(extent.y) == 5002 && small(extent.height) == 251;
        zoe_fate *fate = fate_of(parse(*state, text, NULL), 0);
        assert_non_null(fate->lifespan);
        assert_int_equal(small(fate->lifespan) == 0, misses);
        assert_true(misses || small(fate->lifespan) > 19900);
        zoe_fate_free(fate);
        zoe_pattern_free(passed);
    }
}

static void growth_is_proved_and_never_guessed(void **state) {
    static const struct row rows[] = {
        {"gosper-gun", NULL, "gun p30"},
        {"simkin-gun", NULL, "gun p120"},
        {"puffer", NULL, "puffer p128 dx 0 dy -64 c/2 orthogonal"},
        {"space-rake", NULL, "rake p20 dx 10 dy 0 c/2 orthogonal"},
        {"switch-engine", NULL, "puffer p288 dx -24 dy -24 c/12 diagonal"},
    };
    check_rows(*state, rows, COUNT_OF(rows));

    /* A glider that comes from far away, beside the stream, to wreck the gun. */
    char text[400];
    const char *gun = zoe_builtin_find("gosper-gun")->rle;
    snprintf(text, sizeof text, "%.*s20000$20000b3o$20000bo$20001bo!", (int)strlen(gun) - 1, gun);
    zoe_fate *fate = fate_of(parse(*state, text, NULL), 20000);
    assert_verdict(fate, "a doomed gun", "unknown");
    zoe_fate_free(fate);
}

/* The first loop on a finite grid, by keeping every generation. */
static zoe_loop plain_loop(const zoe_rule *rule, const struct cells *start) {
    struct board board = board_new(&rule->grid, start, 0);
    size_t area = (size_t)(board.size[AXIS_X] * board.size[AXIS_Y]), most = 3000;
    uint8_t *history = malloc(most * area);
    zoe_loop loop = {0};
    for (size_t now = 0; now < most && !loop.period; now++) {
        memcpy(history + now * area, board.cells, area);
        for (size_t then = 0; then < now; then++)
            if (memcmp(history + then * area, board.cells, area) == 0)
                loop = (zoe_loop){(int64_t)then, (int64_t)(now - then)};
        board_advance(&board, rule, 1);
    }
    free(history);
    free(board.cells);
    return loop;
}

/* Returns the loop, and in `noticed` the generation at which the watcher had it. */
static zoe_loop watch(const zoe_pattern *pattern, const char *step, int64_t *noticed) {
    zoe_world *world = NULL;
    zoe_watcher *watcher = NULL;
    const zoe_loop *loop = NULL;
    MUST(zoe_world_new(pattern, ZOE_ENGINE_AUTO, NULL, &world, &err));
    MUST(zoe_watcher_new(world, &watcher, &err));
    while (!loop) {
        advance(world, step);
        MUST(zoe_watcher_look(watcher, NULL, &loop, &err));
    }
    zoe_loop found = *loop;
    *noticed = small(zoe_world_generation(world));
    zoe_watcher_free(watcher);
    zoe_world_free(world);
    return found;
}

static void loops_on_finite_grids_agree_with_a_plain_search(void **state) {
    struct random random = {9};
    int looped = 0;
    for (int round = 0; round < 60; round++) {
        struct grid grid = {{random_between(&random, 3, 14), random_between(&random, 3, 14)},
                            round % 2};
        zoe_rule *rule = random_rule(&random, &grid);
        char seed[16];
        snprintf(seed, sizeof seed, "%d", round);
        zoe_soup soup = {(uint64_t)grid.size[AXIS_X], (uint64_t)grid.size[AXIS_Y], 0.4, seed};
        zoe_pattern *pattern = NULL;
        MUST(zoe_pattern_random(*state, &soup, &(zoe_read_options){rule->name}, NULL, &pattern,
                                &err));
        struct cells cells = cells_of(pattern);
        zoe_loop expected = plain_loop(rule, &cells);
        zoe_rule_free(rule);
        free(cells.at);
        if (!expected.period) {
            zoe_pattern_free(pattern);
            continue;
        }
        int64_t noticed = 0;
        zoe_loop leaping = watch(pattern, "7", &noticed), stepping = watch(pattern, "1", &noticed);
        assert_memory_equal(&leaping, &expected, sizeof expected);
        assert_memory_equal(&stepping, &expected, sizeof expected);
        assert_in_range(noticed, expected.first + expected.period,
                        expected.first + 2 * expected.period);
        zoe_fate *fate = fate_of(pattern, 0);
        assert_int_equal(small(fate->lifespan), expected.first);
        assert_int_equal(small(fate->period), expected.period);
        zoe_fate_free(fate);
        looped++;
    }
    assert_true(looped > 40);
}

static void the_watcher_follows_a_ship(void **state) {
    zoe_pattern *pattern = parse(*state, "o9$bo$2bo$3o!", NULL);
    int64_t noticed = 0;
    zoe_loop loop = watch(pattern, "1", &noticed);
    assert_memory_equal(&loop, (&(zoe_loop){1, 4, 1, 1}), sizeof loop);
    zoe_pattern_free(pattern);
}

static int64_t population_at(zoe_context *ctx, const zoe_soup *soup, int64_t generation) {
    char count[24];
    snprintf(count, sizeof count, "%" PRId64, generation);
    zoe_pattern *pattern = NULL;
    MUST(zoe_pattern_random(ctx, soup, NULL, NULL, &pattern, &err));
    pattern = after(pattern, count);
    int64_t population = small(zoe_pattern_extent(pattern).population);
    zoe_pattern_free(pattern);
    return population;
}

static void settled_soups_stay_settled(void **state) {
    for (int round = 0; round < 40; round++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", round);
        zoe_soup soup = {16, 16, 0.5, seed};
        zoe_pattern *pattern = NULL;
        MUST(zoe_pattern_random(*state, &soup, NULL, NULL, &pattern, &err));
        zoe_fate *fate = fate_of(pattern, 0);
        assert_non_null(fate->census);
        int64_t much_later = small(fate->lifespan) + small(fate->period) * 1000000000;
        assert_int_equal(population_at(*state, &soup, much_later), small(fate->population));
        zoe_fate_free(fate);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(methuselahs_have_their_published_fates),
        cmocka_unit_test(loops_have_their_period_and_speed),
        cmocka_unit_test(objects_are_split_as_on_catagolue),
        cmocka_unit_test(codes_come_back_from_any_phase_and_orientation),
        cmocka_unit_test(gaps_and_oversized_objects_are_spelt_as_on_catagolue),
        cmocka_unit_test(profiles_have_the_published_figures),
        cmocka_unit_test(distant_meetings_are_foreseen),
        cmocka_unit_test(near_misses_are_told_from_hits),
        cmocka_unit_test(growth_is_proved_and_never_guessed),
        cmocka_unit_test(loops_on_finite_grids_agree_with_a_plain_search),
        cmocka_unit_test(the_watcher_follows_a_ship),
        cmocka_unit_test(settled_soups_stay_settled),
    };
    return cmocka_run_group_tests(tests, with_context, without_context);
}
