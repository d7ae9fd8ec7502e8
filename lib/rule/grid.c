#include "rule/grid.h"

#include "base/common.h"
#include "base/error.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool grid_locate(const struct grid *grid, int64_t at[2]) {
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t size = grid->size[axis], offset = at[axis] - grid_start(grid, axis);
        if (!size || (offset >= 0 && offset < size))
            continue;
        if (!grid_wraps(grid))
            return false;
        at[axis] = grid_start(grid, axis) + floor_mod(offset, size);
    }
    return true;
}

/* A missing side is `otherwise`. */
static int64_t read_side(const char **text, int64_t otherwise) {
    *text += strspn(*text, " ");
    if (!isdigit((unsigned char)**text))
        return otherwise;
    char *end = NULL;
    int64_t side = strtoll(*text, &end, 10);
    *text = end + strspn(end, " ");
    return side;
}

zoe_status grid_parse(const char *text, struct grid *out, zoe_error *err) {
    text += strspn(text, " ");
    int kind = toupper((unsigned char)*text);
    if (kind && (strchr("KCS", kind) || (kind == 'T' && strpbrk(text, "+-"))))
        return FAIL(err, ZOE_E_UNSUPPORTED,
                    "the grid \":%.40s\" is not supported; zoe has the torus (:T64,48) and the "
                    "walled grid (:P64,48)",
                    text);
    struct grid grid = {.topology = kind == 'T' ? ZOE_TORUS : ZOE_PLANE};
    const char *rest = text;
    if (kind == 'T' || kind == 'P') {
        rest++;
        grid.size[AXIS_X] = read_side(&rest, 0);
        rest += *rest == ',';
        grid.size[AXIS_Y] = read_side(&rest, grid.size[AXIS_X]);
    }
    if (*rest)
        return FAIL(err, ZOE_E_SYNTAX,
                    "\":%.40s\" is not a grid; write :T64,48 for a torus or :P64,48 for walls",
                    text);
    if (grid.size[AXIS_X] > MAX_GRID_SIDE || grid.size[AXIS_Y] > MAX_GRID_SIDE)
        return FAIL(err, ZOE_E_RANGE, "the grid \":%.60s\" has a side past the limit of %d", text,
                    MAX_GRID_SIDE);
    *out = grid_is_bounded(&grid) ? grid : (struct grid){0};
    return ZOE_OK;
}

void grid_format(const struct grid *grid, char *out, size_t size) {
    *out = '\0';
    if (grid_is_bounded(grid))
        snprintf(out, size, ":%c%" PRId64 ",%" PRId64, grid_wraps(grid) ? 'T' : 'P',
                 grid->size[AXIS_X], grid->size[AXIS_Y]);
}
