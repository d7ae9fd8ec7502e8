#include "engine/general/mesh.h"

#include <string.h>

#define MAX_STRIDE 2560
#define MAX_WINDOWS (UINT32_C(1) << 30)

bool mesh_init(struct mesh *mesh, zoe_context *ctx, const struct kernels *kernels,
               const zoe_rule *rule) {
    *mesh = (struct mesh){ctx, kernels, &rule->grid, .range = 1, .stride = 64, .count = 1};
    if (rule->family == FAMILY_RANGED) {
        /* Wide enough that margins are a small share of the work. A filter takes a spare column. */
        mesh->range = rule->ranged.range;
        mesh->stride = MIN(roundup(64 + 8 * (size_t)mesh->range, 64), MAX_STRIDE);
    }
    mesh->side = (int)mesh->stride - 2 * mesh->range - (rule->family == FAMILY_RANGED);
    return buffer_reserve(ctx, &mesh->windows, sizeof(struct window));
}

static void window_free(zoe_context *ctx, struct window *window) {
    buffer_free(ctx, &window->cells);
    buffer_free(ctx, &window->pieces);
}

void mesh_free(struct mesh *mesh) {
    for (window_id id = 1; id < mesh->count; id++)
        window_free(mesh->ctx, mesh_window(mesh, id));
    buffer_free(mesh->ctx, &mesh->windows);
    map_free(mesh->ctx, &mesh->positions);
}

/* The cell that a byte of a margin copies. */
struct origin {
    bool exists;
    int64_t window[2];
    int at[2];
};

static struct origin origin_of(const struct mesh *mesh, const struct window *window, int x, int y) {
    int64_t at[2] = {x, y};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        at[axis] += window_corner(mesh, window, axis) + grid_start(mesh->grid, axis);
    struct origin origin = {grid_locate(mesh->grid, at)};
    for (int axis = AXIS_X; axis <= AXIS_Y && origin.exists; axis++) {
        at[axis] -= grid_start(mesh->grid, axis);
        origin.window[axis] = floor_div(at[axis], mesh->side);
        origin.at[axis] = (int)(at[axis] - origin.window[axis] * mesh->side) + mesh->range;
    }
    return origin;
}

static ptrdiff_t offset_of(const struct mesh *mesh, struct origin origin) {
    return origin.at[AXIS_Y] * (ptrdiff_t)mesh->stride + origin.at[AXIS_X];
}

/* Whether the piece, which starts at `first`, would give the right cell at that distance. */
static bool reaches(const struct mesh *mesh, const struct window *window, const struct piece *piece,
                    struct origin first, int dx, int dy) {
    struct origin other =
        origin_of(mesh, window, piece->to.start[AXIS_X] + dx, piece->to.start[AXIS_Y] + dy);
    return other.exists == first.exists &&
           memcmp(other.window, first.window, sizeof first.window) == 0 &&
           offset_of(mesh, other) == piece->first + dx * piece->across + dy * piece->down;
}

/* The largest piece in the area's corner. Joins are straight, so its edges vouch for the rest. */
static struct piece first_piece(const struct mesh *mesh, const struct window *window,
                                struct area area, struct origin first) {
    int left = area.start[AXIS_X], top = area.start[AXIS_Y], width = 1, height = 1;
    struct piece piece = {.to = area,
                          .first = offset_of(mesh, first),
                          .source_at = {first.window[AXIS_X], first.window[AXIS_Y]}};
    if (first.exists) {
        piece.across = offset_of(mesh, origin_of(mesh, window, left + 1, top)) - piece.first;
        piece.down = offset_of(mesh, origin_of(mesh, window, left, top + 1)) - piece.first;
    }
    while (left + width < area.end[AXIS_X] && reaches(mesh, window, &piece, first, width, 0))
        width++;
    while (top + height < area.end[AXIS_Y] && reaches(mesh, window, &piece, first, 0, height) &&
           reaches(mesh, window, &piece, first, width - 1, height))
        height++;
    piece.to = (struct area){{left, top}, {left + width, top + height}};
    piece.across = width > 1 ? piece.across : 1;
    piece.down = height > 1 ? piece.down : (ptrdiff_t)mesh->stride;
    piece.from = NO_AREA;
    for (int i = 0; i < 4; i++) {
        const struct origin corner =
            origin_of(mesh, window, left + i % 2 * (width - 1), top + i / 2 * (height - 1));
        int x = corner.at[AXIS_X], y = corner.at[AXIS_Y];
        piece.from = area_around(piece.from, (struct area){{x, y}, {x + 1, y + 1}});
    }
    return piece;
}

static bool cover(const struct mesh *mesh, struct window *window, struct area area) {
    while (!area_is_empty(area)) {
        struct origin first = origin_of(mesh, window, area.start[AXIS_X], area.start[AXIS_Y]);
        struct piece piece = first_piece(mesh, window, area, first);
        if (first.exists) {
            if (!buffer_reserve(mesh->ctx, &window->pieces,
                                (window->piece_count + 1) * sizeof piece))
                return false;
            ((struct piece *)window->pieces.data)[window->piece_count++] = piece;
        }
        struct area beside = {{piece.to.end[AXIS_X], area.start[AXIS_Y]},
                              {area.end[AXIS_X], piece.to.end[AXIS_Y]}};
        if (!cover(mesh, window, beside))
            return false;
        area.start[AXIS_Y] = piece.to.end[AXIS_Y];
    }
    return true;
}

static bool cover_margin(const struct mesh *mesh, struct window *window) {
    int near = mesh->range, right = window->own.end[AXIS_X], bottom = window->own.end[AXIS_Y];
    return cover(mesh, window, (struct area){{0, 0}, {right + near, near}}) &&
           cover(mesh, window, (struct area){{0, near}, {near, bottom}}) &&
           cover(mesh, window, (struct area){{right, near}, {right + near, bottom}}) &&
           cover(mesh, window, (struct area){{0, bottom}, {right + near, bottom + near}});
}

static window_id find(const struct mesh *mesh, const int64_t at[2]) {
    return (window_id)map_get(&mesh->positions, (uint64_t)at[AXIS_X], (uint64_t)at[AXIS_Y]);
}

static bool list(struct mesh *mesh, const int64_t at[2], window_id id) {
    return map_put(mesh->ctx, &mesh->positions, (uint64_t)at[AXIS_X], (uint64_t)at[AXIS_Y], id);
}

static void find_sources(const struct mesh *mesh, const struct window *window) {
    struct piece *pieces = window->pieces.data;
    for (size_t i = 0; i < window->piece_count; i++)
        pieces[i].source = find(mesh, pieces[i].source_at);
}

window_id mesh_obtain(struct mesh *mesh, int64_t column, int64_t row) {
    struct window window = {.at = {column, row}, .made_in = mesh->round, .is_due = true};
    window_id id = find(mesh, window.at);
    if (id)
        return id;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t bound = mesh->grid->size[axis];
        int side = bound ? (int)MIN(bound - window.at[axis] * mesh->side, mesh->side) : mesh->side;
        window.own.start[axis] = mesh->range;
        window.own.end[axis] = mesh->range + side;
    }
    window.phase_bytes = mesh->stride * (size_t)MAX(window.own.end[AXIS_Y] + mesh->range, 64);
    id = mesh->count;
    if (id == MAX_WINDOWS || !buffer_reserve(mesh->ctx, &mesh->windows, (id + 1) * sizeof window) ||
        !buffer_resize(mesh->ctx, &window.cells, 2 * window.phase_bytes) ||
        !cover_margin(mesh, &window) || !list(mesh, window.at, id)) {
        window_free(mesh->ctx, &window);
        return 0;
    }
    find_sources(mesh, &window);
    *mesh_window(mesh, mesh->count++) = window;
    const struct piece *pieces = window.pieces.data;
    for (size_t i = 0; i < window.piece_count; i++)
        find_sources(mesh, mesh_window(mesh, pieces[i].source));
    return id;
}

bool mesh_surround(struct mesh *mesh, window_id id) {
    const struct piece *pieces = mesh_window(mesh, id)->pieces.data;
    for (size_t i = 0; i < mesh_window(mesh, id)->piece_count; i++)
        if (!mesh_obtain(mesh, pieces[i].source_at[AXIS_X], pieces[i].source_at[AXIS_Y]))
            return false;
    return true;
}

const struct difference *mesh_summary(const struct mesh *mesh, struct window *window,
                                      uint64_t round) {
    if (!window->summarised[round % 2])
        window->summary[round % 2] =
            mesh->kernels->summarise_area(window_cells(window, round), mesh->stride, window->own);
    window->summarised[round % 2] = true;
    return &window->summary[round % 2];
}

void mesh_sweep(struct mesh *mesh) {
    for (window_id id = 1; id < mesh->count; id++) {
        struct window *window = mesh_window(mesh, id);
        if (!mesh_summary(mesh, window, 0)->count && !mesh_summary(mesh, window, 1)->count)
            continue;
        window->is_needed = true;
        for (size_t i = 0; i < window->piece_count; i++)
            mesh_window(mesh, ((struct piece *)window->pieces.data)[i].source)->is_needed = true;
    }
    map_clear(&mesh->positions);
    window_id kept = 1;
    for (window_id id = 1; id < mesh->count; id++) {
        struct window window = *mesh_window(mesh, id);
        if (window.is_needed || window.is_due) {
            window.is_needed = false;
            list(mesh, window.at, kept);
            *mesh_window(mesh, kept++) = window;
        } else {
            window_free(mesh->ctx, &window);
        }
    }
    mesh->count = kept;
    for (window_id id = 1; id < mesh->count; id++)
        find_sources(mesh, mesh_window(mesh, id));
}
