#include "parts.h"

#include <stdio.h>

const char *const lp_board_titles[] = {"Torus", "Walled", "Unbounded"};
const char *const lp_figure_titles[] = {"Alive", "Density", "Generations"};

struct lp_words lp_figure_text(enum lp_figure figure, double value) {
    struct lp_words words = lp_grouped((int64_t)value);
    if (figure == LP_DENSITY)
        snprintf(words.text, sizeof words.text, "%.2f%%", 100 * value);
    return words;
}

const char *lp_star_text(const struct ui_canvas *canvas, int stars) {
    static const char *const fancy[] = {"☆☆☆", "★☆☆", "★★☆", "★★★"};
    static const char *const plain[] = {"---", "*--", "**-", "***"};
    return (canvas->unicode ? fancy : plain)[stars];
}
