#include "analysis/apgcode.h"

#include <inttypes.h>
#include <stdio.h>

/* Catagolue's limit, for the bounding box with a border. */
#define MAX_AREA 40000
#define STRIP_ROWS 5
#define LONGEST_GAP 39

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static char *put_gap(char *out, size_t gap) {
    for (; gap > LONGEST_GAP; gap -= LONGEST_GAP)
        out = stpcpy(out, "yz");
    if (gap >= 4) {
        *out++ = 'y';
        *out++ = digits[gap - 4];
    } else if (gap) {
        *out++ = "0wx"[gap - 1];
    }
    return out;
}

/* `out` has room for a character a column and one a strip. */
static size_t spell(const uint8_t *columns, size_t width, size_t strips, char *out) {
    char *end = out;
    for (size_t strip = 0; strip < strips; strip++) {
        size_t gap = 0;
        if (strip)
            *end++ = 'z';
        for (size_t x = 0; x < width; x++, columns++) {
            if (*columns) {
                end = put_gap(end, gap);
                *end++ = digits[*columns];
            }
            gap = *columns ? 0 : gap + 1;
        }
    }
    return (size_t)(end - out);
}

void spelling_consider(struct lab *lab, struct spelling *best, struct spots phase) {
    struct box box = spots_box(phase);
    int64_t size[2] = {box.last[0] - box.first[0] + 1, box.last[1] - box.first[1] + 1};
    if (!phase.count || phase.count > (size_t)MAX_SPELLING * STRIP_ROWS || size[0] > MAX_AREA ||
        size[1] > MAX_AREA || (size[0] + 2) * (size[1] + 2) > MAX_AREA ||
        !lab_spend(lab, 2 * phase.count + (size_t)(size[0] * size[1]) / 8))
        return;
    uint8_t columns[MAX_AREA / 2];
    char text[MAX_AREA];
    for (unsigned turn = 0; turn < 8; turn++) {
        enum axis across = turn >> 2, down = !across;
        size_t width = (size_t)size[across], strips = (size_t)howmany(size[down], STRIP_ROWS);
        memset(columns, 0, width * strips);
        for (size_t i = 0; i < phase.count; i++) {
            int64_t x = spot_on(phase.at[i], across), y = spot_on(phase.at[i], down);
            size_t column = (size_t)(turn & 1 ? box.last[across] - x : x - box.first[across]);
            size_t row = (size_t)(turn & 2 ? box.last[down] - y : y - box.first[down]);
            columns[row / STRIP_ROWS * width + column] |= (uint8_t)(1 << row % STRIP_ROWS);
        }
        size_t length = spell(columns, width, strips, text);
        if (length <= MAX_SPELLING &&
            (!best->length || length < best->length ||
             (length == best->length && memcmp(text, best->text, length) < 0))) {
            best->length = length;
            *(char *)mempcpy(best->text, text, length) = '\0';
        }
    }
}

void apgcode_format(const struct spelling *best, int64_t period, bool moves, uint64_t population,
                    char out[MAX_APGCODE]) {
    int kind = moves ? 'q' : period > 1 ? 'p' : 's';
    uint64_t number = kind == 's' ? population : (uint64_t)period;
    if (best->length || !population)
        snprintf(out, MAX_APGCODE, "x%c%" PRIu64 "_%s", kind, number,
                 population ? best->text : "0");
    else
        snprintf(out, MAX_APGCODE, "ov_%c%" PRIu64, kind, number);
}
