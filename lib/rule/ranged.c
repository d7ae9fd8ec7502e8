/* The notations for Larger than Life and HROT rules. */
#include "base/common.h"
#include "rule/shapes.h"

#include <ctype.h>
#include <stdlib.h>

#define MOST_CATAGOLUE_RANGE 5

struct run {
    int64_t first, last;
    const char *at; /* where its last count is written */
};

struct counts {
    size_t count;
    struct run runs[MAX_RULE_TEXT / 2];
};

/* A rule as it is written, in any of the notations. */
struct fields {
    int64_t range, states, middle;
    bool dotted; /* Larger than Life's notation, with one run each for survival and birth */
    struct counts survival, birth;
    struct span shape;
};

static void add_run(struct counts *counts, struct run run) { counts->runs[counts->count++] = run; }

static zoe_status read_count(struct spelling *spelling, int64_t least, int64_t *out) {
    return spelling_number(spelling, "a count", least, INT32_MAX, out);
}

/* One count, or two with `link` between them. */
static zoe_status read_run(struct spelling *spelling, const char *link, bool needs_link,
                           struct counts *counts) {
    struct run run = {.at = spelling->rest.at};
    TRY(read_count(spelling, 0, &run.first));
    run.last = run.first;
    if (spelling_skip(spelling, link)) {
        run.at = spelling->rest.at;
        TRY(read_count(spelling, 0, &run.last));
    } else if (needs_link) {
        return MISSPELT(spelling, "\"%s\" and the highest count should come here", link);
    }
    if (run.last < run.first)
        return MISSPELT_AT(spelling, run.at, "a run of counts cannot end below its start");
    add_run(counts, run);
    return ZOE_OK;
}

static bool skip_field(struct spelling *spelling, const char *letter) {
    struct spelling ahead = *spelling;
    if (!spelling_skip(&ahead, ",") || !spelling_skip(&ahead, letter))
        return false;
    *spelling = ahead;
    return true;
}

static zoe_status expect_field(struct spelling *spelling, const char *letter) {
    return skip_field(spelling, letter)
               ? ZOE_OK
               : MISSPELT(spelling,
                          "\",%s\" should come here, as in R5,C0,S33-57,B34-45 or "
                          "R5,C0,M1,S34..58,B34..45,NM",
                          letter);
}

static zoe_status read_counts(struct spelling *spelling, const char *letter, bool dotted,
                              struct counts *counts) {
    TRY(expect_field(spelling, letter));
    if (dotted)
        return read_run(spelling, "..", true, counts);
    for (struct spelling ahead = *spelling; is_digit(span_peek(ahead.rest));) {
        TRY(read_run(&ahead, "-", false, counts));
        *spelling = ahead;
        if (!spelling_skip(&ahead, ","))
            break;
    }
    return ZOE_OK;
}

/* "R5,C0,M1,S34..58,B34..45,NM" or "R5,C0,S33-57,B34-45", from the first comma. */
static zoe_status read_golly(struct spelling *spelling, struct fields *fields) {
    TRY(expect_field(spelling, "C"));
    TRY(spelling_number(spelling, "the number of states", 0, ZOE_MAX_STATES, &fields->states));
    fields->dotted = skip_field(spelling, "M");
    if (fields->dotted)
        TRY(spelling_number(spelling, "M", 0, 1, &fields->middle));
    TRY(read_counts(spelling, "S", fields->dotted, &fields->survival));
    TRY(read_counts(spelling, "B", fields->dotted, &fields->birth));
    if (span_is_empty(spelling->rest))
        return ZOE_OK;
    TRY(expect_field(spelling, "N"));
    fields->shape = spelling->rest;
    spelling->rest.at = spelling->rest.end;
    return ZOE_OK;
}

/* Birth and then survival, each after its mark, with the middle cell counted. */
static zoe_status read_two_runs(struct spelling *spelling, const char *link, const char *mark,
                                struct fields *fields) {
    fields->dotted = true;
    fields->middle = 1;
    TRY(read_run(spelling, link, true, &fields->birth));
    if (!spelling_skip(spelling, mark))
        return MISSPELT(spelling, "\"%s\" and the counts for survival should come here", mark);
    return read_run(spelling, link, true, &fields->survival);
}

/* Bit k of a hexadecimal number stands for k + 1 neighbours. */
static zoe_status read_count_bits(struct spelling *spelling, int64_t range, struct counts *counts) {
    for (int64_t digit = range * (range + 1); digit--; spelling->rest.at++) {
        if (!isxdigit(span_peek(spelling->rest)) || range > MOST_CATAGOLUE_RANGE)
            return MISSPELT(spelling, "write r5b34t45s34t58, or up to range 5 with r(r + 1) "
                                      "hexadecimal digits after each of b and s");
        for (int64_t bit = 0, count = 4 * digit + 1; bit < 4; bit++, count++)
            if (hex_value(*spelling->rest.at) >> bit & 1)
                add_run(counts, (struct run){count, count, spelling->rest.at});
    }
    return ZOE_OK;
}

/* "r5b34t45s34t58" or "r2b0000c0s0001e0z", from after the b. */
static zoe_status read_catagolue(struct spelling *spelling, struct fields *fields) {
    if (span_has(spelling->rest, "tT"))
        return read_two_runs(spelling, "t", "s", fields);
    TRY(read_count_bits(spelling, fields->range, &fields->birth));
    if (!spelling_skip(spelling, "s"))
        return MISSPELT(spelling, "\"s\" should come here");
    TRY(read_count_bits(spelling, fields->range, &fields->survival));
    if (spelling_skip(spelling, "z"))
        add_run(&fields->survival, (struct run){0, 0, spelling->rest.at});
    return ZOE_OK;
}

static zoe_status read_fields(struct spelling *spelling, struct fields *fields) {
    if (spelling_skip(spelling, "g"))
        TRY(spelling_number(spelling, "the number of states", 2, ZOE_MAX_STATES, &fields->states));
    bool lettered = spelling_skip(spelling, "R");
    TRY(spelling_number(spelling, "the range", 1, MAX_RANGE, &fields->range));
    if (!lettered && spelling_skip(spelling, ","))
        return read_two_runs(spelling, ",", ",", fields); /* Kellie Evans's "5,34,45,34,58" */
    return spelling_skip(spelling, "b") ? read_catagolue(spelling, fields)
                                        : read_golly(spelling, fields);
}

static bool is_ranged(struct span text) {
    int commas = 0;
    for (const char *at = text.at; at < text.end; at++)
        commas += *at == ',';
    if (is_digit(span_peek(text)))
        return commas > 1;
    if (span_skip(&text, "g"))
        span_number(&text, &(int64_t){0});
    return span_skip(&text, "R") && is_digit(span_peek(text));
}

static int compare_runs(const void *a, const void *b) {
    int64_t first = ((const struct run *)a)->first, second = ((const struct run *)b)->first;
    return (first > second) - (first < second);
}

static void name_counts(char letter, struct counts *counts, bool dotted, zoe_rule *rule) {
    qsort(counts->runs, counts->count, sizeof *counts->runs, compare_runs);
    rule_name_append(rule, ",%c", letter);
    for (size_t i = 0; i < counts->count;) {
        struct run run = counts->runs[i];
        rule_name_append(rule, "%s%d", i ? "," : "", (int)run.first);
        for (; i < counts->count && counts->runs[i].first <= run.last + 1; i++)
            run.last = MAX(run.last, counts->runs[i].last);
        if (dotted || run.last > run.first)
            rule_name_append(rule, "%s%d", dotted ? ".." : "-", (int)run.last);
    }
}

static void name_fields(struct fields *fields, zoe_rule *rule) {
    rule_name_append(rule, "R%d,C%u", (int)fields->range, rule->states > 2 ? rule->states : 0);
    if (fields->dotted)
        rule_name_append(rule, ",M%d", (int)fields->middle);
    name_counts('S', &fields->survival, fields->dotted, rule);
    name_counts('B', &fields->birth, fields->dotted, rule);
    if (!fields->dotted && span_starts(fields->shape, "M"))
        return;
    rule_name_append(rule, ",N");
    for (struct span shape = fields->shape; !span_is_empty(shape); shape.at++)
        rule_name_append(rule, "%c", toupper(span_peek(shape)));
}

/* The weights' totals, by their sign. */
struct totals {
    int64_t positive, negative;
};

static struct totals totals_of(const struct ranged *ranged) {
    struct totals totals = {0};
    for (int i = 0, side = 2 * ranged->range + 1; i < side * side; i++)
        *(ranged->weights[0][i] < 0 ? &totals.negative : &totals.positive) += ranged->weights[0][i];
    return totals;
}

static zoe_status add_outcome(struct spelling *spelling, const struct counts *counts,
                              uint8_t outcome, bool weighted, struct ranged *ranged) {
    for (const struct run *run = counts->runs; run < counts->runs + counts->count; run++) {
        /* With weights, few writers will have worked out the greatest sum. */
        if (run->last > ranged->most && !weighted)
            return MISSPELT_AT(spelling, run->at, "this neighbourhood counts %u at most",
                               ranged->most);
        for (int64_t sum = run->first; sum <= MIN(run->last, ranged->most); sum++)
            ranged->outcomes[0][sum] |= outcome;
    }
    return ZOE_OK;
}

/* As for B0 in a 3x3 square. On a live background, sums count down from the greatest, and birth and
 * survival change places. */
static bool follow_background(zoe_rule *rule) {
    struct ranged *ranged = &rule->ranged;
    uint8_t *given = ranged->outcomes[0], *odd = malloc(ranged->most + 1);
    if (!odd)
        return false;
    const uint8_t both = RANGED_BIRTH | RANGED_SURVIVAL;
    rule->alternates = !(given[ranged->most] & RANGED_SURVIVAL);
    for (uint32_t sum = 0; sum <= ranged->most; sum++) {
        uint8_t outcome = given[ranged->most - sum];
        odd[sum] = (uint8_t)((outcome << 1 | outcome >> 1) & both) ^ (rule->alternates ? 0 : both);
    }
    for (uint32_t sum = 0; sum <= ranged->most; sum++)
        given[sum] = rule->alternates ? given[sum] ^ both : odd[sum];
    ranged->outcomes[1] = odd;
    return true;
}

static zoe_status work_out_outcomes(struct spelling *spelling, const struct fields *fields,
                                    zoe_rule *rule) {
    struct ranged *ranged = &rule->ranged;
    struct totals totals = totals_of(ranged);
    uint8_t worthiest = 0;
    for (unsigned state = 0; state < rule->states; state++)
        worthiest = MAX(worthiest, ranged->worth[state]);
    ranged->most = (uint32_t)(totals.positive * worthiest);
    ranged->outcomes[0] = ranged->outcomes[1] = calloc(ranged->most + 1, 1);
    if (!ranged->outcomes[0])
        return FAIL_MEMORY(spelling->err);
    bool weighted = span_starts(fields->shape, "W");
    TRY(add_outcome(spelling, &fields->survival, RANGED_SURVIVAL, weighted, ranged));
    TRY(add_outcome(spelling, &fields->birth, RANGED_BIRTH, weighted, ranged));

    int64_t empty = (totals.positive + totals.negative) * ranged->worth[0];
    if (empty < 0 || !(ranged->outcomes[0][empty] & RANGED_BIRTH))
        return ZOE_OK;
    if (rule->states > 2 || totals.negative || ranged->worth[0])
        return MISSPELT_AT(spelling, fields->birth.runs->at,
                           "birth in empty space needs two states, no negative weight, and no "
                           "weight for state 0");
    return follow_background(rule) ? ZOE_OK : FAIL_MEMORY(spelling->err);
}

/* A live cell that counts itself never has a sum of 0, and Golly 5 refuses a rule that lists it. */
static void drop_survival_on_zero(struct fields *fields, int64_t neighbours) {
    struct run *survival = fields->survival.runs, *birth = fields->birth.runs;
    survival->first = MAX(survival->first, 1);
    if (survival->last)
        return;
    /* No cell survives, which only HROT can say. */
    fields->dotted = false;
    fields->middle = 0;
    fields->survival.count = 0;
    birth->last -= birth->last == neighbours + 1;
    fields->birth.count = birth->first <= birth->last;
}

static zoe_status lower(struct spelling *spelling, struct fields *fields, zoe_rule *rule) {
    TRY(read_fields(spelling, fields));
    TRY(spelling_end(spelling));
    rule->family = FAMILY_RANGED;
    rule->states = (unsigned)MAX(fields->states, 2);
    spelling->rest = fields->shape;
    TRY(read_shape(spelling, (int)fields->range, rule));
    struct ranged *ranged = &rule->ranged;
    int centre = 2 * ranged->range * (ranged->range + 1);
    /* Weights include the centre's, so Golly takes no notice of M beside them. */
    if (span_starts(fields->shape, "W"))
        fields->middle = 0;
    if (fields->middle)
        drop_survival_on_zero(fields, totals_of(ranged).positive);
    ranged->weights[0][centre] += (int32_t)fields->middle;
    ranged->weights[1][centre] = ranged->weights[0][centre];
    name_fields(fields, rule);
    return work_out_outcomes(spelling, fields, rule);
}

zoe_status read_ranged_rule(struct spelling *spelling, zoe_rule *rule) {
    if (!is_ranged(spelling->rest))
        return ZOE_E_NOT_FOUND;
    struct fields *fields = calloc(1, sizeof *fields);
    if (!fields)
        return FAIL_MEMORY(spelling->err);
    fields->shape = span_of("M");
    zoe_status status = lower(spelling, fields, rule);
    free(fields);
    return status;
}

zoe_status read_ranged_grid(struct spelling *spelling, zoe_rule *rule) {
    struct span text = spelling->rest = span_trimmed(spelling->rest);
    struct grid *grid = &rule->grid;
    TRY(read_grid(spelling, grid));
    if (span_is_empty(text))
        return ZOE_OK;
    if (!span_starts(text, "P") && (!span_starts(text, "T") || !grid_is_straight(grid)))
        return MISSPELT_AT(spelling, text.at,
                           "a rule with a range takes only a plane or an unshifted torus");
    if (span_length(text) == 1)
        return MISSPELT_AT(spelling, text.at,
                           "with no size, this is 400x400 in Golly 3 and unbounded in Golly 5; "
                           "give a size, or no grid");
    grid->topology = span_starts(text, "P") ? ZOE_PLANE : ZOE_TORUS;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        grid->size[axis] = MAX(grid->size[axis], 2 * rule->ranged.range);
    return ZOE_OK;
}
