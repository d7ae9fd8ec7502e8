#include "figures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t number_clamped(const zoe_int *number, int64_t limit) {
    int64_t value = 0;
    bool within = zoe_int_get(number, &value) && value >= -limit && value <= limit;
    return within ? value : zoe_int_sign(number) * limit;
}

struct figure figure_of(const zoe_int *number, int digits) {
    struct figure figure = {""};
    char *text = required(zoe_int_text(number)), *to = figure.text;
    const char *from = text;
    if (*from == '-')
        *to++ = *from++;
    int length = (int)strlen(from);
    if (length > digits)
        snprintf(to, sizeof figure.text - 1, "%c.%.3se%d", *from, from + 1, length - 1);
    for (int left = length; length <= digits && left--;) {
        *to++ = *from++;
        if (left && left % 3 == 0)
            *to++ = ',';
    }
    free(text);
    return figure;
}

struct figure figure_roughly(double number) {
    static const char *const units[] = {"", "k", "M", "G"};
    struct figure figure;
    size_t unit = 0;
    double scaled = number;
    for (; scaled >= 999.5 && unit < 3; unit++)
        scaled /= 1000;
    if (scaled >= 999.5)
        snprintf(figure.text, sizeof figure.text, "%.1e", number);
    else
        snprintf(figure.text, sizeof figure.text, "%.*f%s", unit && scaled < 9.95, scaled,
                 units[unit]);
    char *plus = strchr(figure.text, '+');
    if (plus)
        memmove(plus, plus + 1, strlen(plus));
    return figure;
}

zoe_rect rect_new(void) {
    return (zoe_rect){number_new(0), number_new(0), number_new(0), number_new(0)};
}

void rect_free(zoe_rect *rect) {
    zoe_int_free(rect->x);
    zoe_int_free(rect->y);
    zoe_int_free(rect->width);
    zoe_int_free(rect->height);
}

void rect_set_extent(zoe_rect *rect, zoe_extent extent) {
    zoe_int_copy(rect->x, extent.x);
    zoe_int_copy(rect->y, extent.y);
    zoe_int_copy(rect->width, extent.width);
    zoe_int_copy(rect->height, extent.height);
}

void rect_copy(zoe_rect *rect, const zoe_rect *from) {
    rect_set_extent(rect, (zoe_extent){NULL, from->x, from->y, from->width, from->height});
}

void rect_set_grid(zoe_rect *rect, zoe_grid grid) {
    zoe_int_set(rect->x, grid.x);
    zoe_int_set(rect->y, grid.y);
    zoe_int_set(rect->width, grid.width);
    zoe_int_set(rect->height, grid.height);
}
