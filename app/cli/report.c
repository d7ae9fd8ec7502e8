#include "report.h"

#include "json.h"

#include <stdlib.h>

enum field { GENERATION, POPULATION, X, Y, WIDTH, HEIGHT, FIELD_COUNT };

struct report report_for(const struct options *options, FILE *to) {
    const bool *given = options->given;
    return (struct report){to,
                           given[OPTION_JSON]    ? STYLE_JSON
                           : given[OPTION_CSV]   ? STYLE_CSV
                           : given[OPTION_EVERY] ? STYLE_TABLE
                           : given[OPTION_QUIET] ? STYLE_NONE
                                                 : STYLE_SUMMARY,
                           false};
}

static void print_summary(FILE *to, char *const *text, const struct figures *figures) {
    fprintf(to, "generation  %s\npopulation  %s\n", text[GENERATION], text[POPULATION]);
    if (zoe_int_sign(figures->extent.population))
        fprintf(to, "bounds      %s x %s, from (%s, %s)\n", text[WIDTH], text[HEIGHT], text[X],
                text[Y]);
    fprintf(to, "rule        %s\nengine      %s, %.3f s\n", figures->rule, figures->engine,
            figures->seconds);
    if (figures->gpu)
        fprintf(to, "gpu         %s\n", figures->gpu);
}

static void print_json(FILE *to, char *const *text, const struct figures *figures) {
    json_t *bounds = zoe_int_sign(figures->extent.population)
                         ? json_pack("{ss ss ss ss}", "x", text[X], "y", text[Y], "width",
                                     text[WIDTH], "height", text[HEIGHT])
                         : json_null();
    print_json_line(to, json_pack("{ss ss so so ss sf ss*}", "generation", text[GENERATION],
                                  "population", text[POPULATION], "rule", json_text(figures->rule),
                                  "bounds", bounds, "engine", figures->engine, "seconds",
                                  figures->seconds, "gpu", figures->gpu));
}

void report_row(struct report *report, const zoe_int *generation, const zoe_int *population) {
    char *first = required(zoe_int_text(generation)), *second = required(zoe_int_text(population));
    if (!report->started)
        fprintf(report->to, "%12s %12s\n", "generation", "population");
    fprintf(report->to, "%12s %12s\n", first, second);
    report->started = true;
    free(first);
    free(second);
}

void report_print(struct report *report, const struct figures *figures) {
    const zoe_extent *extent = &figures->extent;
    if (report->style == STYLE_TABLE) {
        report_row(report, figures->generation, extent->population);
        return;
    }
    const zoe_int *numbers[FIELD_COUNT] = {figures->generation, extent->population, extent->x,
                                           extent->y,           extent->width,      extent->height};
    char *text[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        text[i] = required(zoe_int_text(numbers[i]));
    switch (report->style) {
    case STYLE_NONE:
    case STYLE_TABLE:
        break;
    case STYLE_SUMMARY:
        print_summary(report->to, text, figures);
        break;
    case STYLE_JSON:
        print_json(report->to, text, figures);
        break;
    case STYLE_CSV:
        if (!report->started)
            fputs("generation,population,x,y,width,height\n", report->to);
        fprintf(report->to, "%s,%s,%s,%s,%s,%s\n", text[GENERATION], text[POPULATION], text[X],
                text[Y], text[WIDTH], text[HEIGHT]);
        break;
    }
    report->started = true;
    for (int i = 0; i < FIELD_COUNT; i++)
        free(text[i]);
}
