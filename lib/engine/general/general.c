/* Cells into and out of the general engine. */
#include "engine/general/general.h"

#include "base/error.h"
#include "pattern/canvas.h"
#include "pattern/scan.h"

#define LEAVES_BETWEEN_CHECKS 512

static bool general_supports(const zoe_rule *rule) {
    (void)rule;
    return true;
}

struct loading {
    struct mesh *mesh;
    unsigned planes;
    int64_t offset[2]; /* from the patch's corner to the mesh's */
    zoe_job *job;
    size_t leaves;
    window_id recent;
};

/* Puts 32 states in the windows that they fall in. Only live cells are sure to be on the grid. */
static bool load_row(struct loading *loading, int64_t x, int64_t y, const uint8_t *states,
                     uint64_t live) {
    struct mesh *mesh = loading->mesh;
    while (live) {
        int first = lowest_bit(live);
        int64_t column = floor_div(x + first, mesh->side), row = floor_div(y, mesh->side);
        const int64_t *recent = mesh_window(mesh, loading->recent)->at;
        if (!loading->recent || recent[AXIS_X] != column || recent[AXIS_Y] != row)
            loading->recent = mesh_obtain(mesh, column, row);
        if (!loading->recent)
            return false;
        struct window *window = mesh_window(mesh, loading->recent);
        int left = (int)(x + first - window_corner(mesh, window, AXIS_X));
        int count = MIN(BITMAP_SIDE - first, window->own.end[AXIS_X] - left);
        size_t top = (size_t)(y - window_corner(mesh, window, AXIS_Y));
        memcpy(window_cells(window, 0) + top * mesh->stride + left, states + first, (size_t)count);
        live &= ~low_bits((unsigned)(first + count));
    }
    return true;
}

static zoe_status load_leaf(void *user, int64_t x, int64_t y, const struct bitmap *planes,
                            zoe_error *err) {
    struct loading *loading = user;
    if (++loading->leaves % LEAVES_BETWEEN_CHECKS == 0)
        TRY(zoe_job_check(loading->job, err));
    for (unsigned row = 0; row < BITMAP_SIDE; row++) {
        uint8_t states[BITMAP_SIDE];
        uint32_t live = bitmap_states(planes, loading->planes, row, states);
        if (!load_row(loading, x + loading->offset[AXIS_X], y + row + loading->offset[AXIS_Y],
                      states, live))
            return FAIL_MEMORY(err);
    }
    return ZOE_OK;
}

static zoe_status load_cells(struct general *self, const zoe_pattern *pattern, zoe_job *job,
                             zoe_error *err) {
    struct mesh *mesh = &self->mesh;
    struct loading loading = {mesh, tree_planes(&pattern->tree), .job = job};
    if (pattern->cells.level > MAX_SCAN_LEVEL)
        return FAIL(err, ZOE_E_RANGE, "in this rule a pattern is limited to 2^%d cells a side",
                    MAX_SCAN_LEVEL - 2);
    /* A tiny tree can hold more cells than any memory. */
    if (mpz_cmp_d(pattern->extent.population.value, (double)memory_available(mesh->ctx) / 2) > 0)
        return FAIL_MEMORY(err);
    for (int axis = AXIS_X; axis <= AXIS_Y && pattern->cells.root; axis++)
        if (mesh->grid->size[axis])
            loading.offset[axis] =
                mpz_get_si(pattern->cells.corner[axis]) - grid_start(mesh->grid, axis);
    TRY(patch_each_leaf(&pattern->tree, &pattern->cells, load_leaf, &loading, err));
    for (window_id id = 1, end = mesh->count; id < end; id++)
        if (!mesh_surround(mesh, id))
            return FAIL_MEMORY(err);
    return ZOE_OK;
}

static zoe_status general_load(struct engine *engine, const zoe_pattern *pattern, zoe_job *job,
                               zoe_error *err) {
    struct general *self = (struct general *)engine;
    const struct engine_setup *setup = engine->setup;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mpz_init_set(self->origin[axis], pattern->cells.corner[axis]);
        if (setup->rule->grid.size[axis])
            mpz_set_si(self->origin[axis], grid_start(&setup->rule->grid, axis));
        else
            self->origin_is_odd ^= mpz_odd_p(self->origin[axis]);
    }
    bool is_ranged = setup->rule->family == FAMILY_RANGED;
    if (!mesh_init(&self->mesh, setup->ctx, setup->kernels, setup->rule) ||
        (is_ranged && !filter_init(&self->filter, setup->ctx, setup->rule, self->mesh.stride)))
        return FAIL_MEMORY(err);
    self->scratch_bytes =
        self->mesh.stride * self->mesh.stride + filter_scratch_bytes(&self->filter);
    if (!buffer_resize(setup->ctx, &self->scratch, self->scratch_bytes * setup->threads))
        return FAIL_MEMORY(err);
    return load_cells(self, pattern, job, err);
}

static void general_unload(struct engine *engine) {
    struct general *self = (struct general *)engine;
    zoe_context *ctx = engine->setup->ctx;
    mesh_free(&self->mesh);
    filter_free(&self->filter, ctx);
    buffer_free(ctx, &self->scratch);
    buffer_free(ctx, &self->due);
    mpz_clears(self->origin[AXIS_X], self->origin[AXIS_Y], NULL);
}

static zoe_status general_measure(struct engine *engine, struct extent *out, zoe_error *err) {
    (void)err;
    struct general *self = (struct general *)engine;
    const struct mesh *mesh = &self->mesh;
    struct tally total = {0};
    for (window_id id = 1; id < mesh->count; id++) {
        struct window *window = mesh_window(mesh, id);
        const struct difference *live = mesh_summary(mesh, window, mesh->round);
        struct tally piece = {.population = live->count};
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            piece.first[axis] = window_corner(mesh, window, axis) + live->area.start[axis];
            piece.last[axis] = window_corner(mesh, window, axis) + live->area.end[axis] - 1;
        }
        tally_add(&total, &piece);
    }
    extent_from_tally(out, &total);
    for (int axis = AXIS_X; axis <= AXIS_Y && total.population; axis++)
        mpz_add(out->start[axis].value, out->start[axis].value, self->origin[axis]);
    return ZOE_OK;
}

static zoe_status general_sample(struct engine *engine, const zoe_view *view, uint8_t *pixels,
                                 zoe_error *err) {
    (void)err;
    struct general *self = (struct general *)engine;
    const struct mesh *mesh = &self->mesh;
    struct sampler sampler = sampler_at(view, pixels, self->origin[AXIS_X], self->origin[AXIS_Y]);
    for (window_id id = 1; id < mesh->count; id++) {
        struct window *window = mesh_window(mesh, id);
        int64_t x = window_corner(mesh, window, AXIS_X), y = window_corner(mesh, window, AXIS_Y);
        if (!sampler_sees(&sampler, AXIS_X, x, (int64_t)mesh->stride) ||
            !sampler_sees(&sampler, AXIS_Y, y, (int64_t)mesh->stride))
            continue;
        struct area live = mesh_summary(mesh, window, mesh->round)->area;
        if (!area_is_empty(live))
            sampler_add_bytes(&sampler, x, y, window_cells(window, mesh->round), mesh->stride,
                              live);
    }
    return ZOE_OK;
}

static zoe_status general_snapshot(struct engine *engine, struct tree *tree, struct patch *out,
                                   zoe_job *job, zoe_error *err) {
    struct general *self = (struct general *)engine;
    const struct mesh *mesh = &self->mesh;
    zoe_status status = ZOE_OK;
    struct canvas canvas;
    canvas_open(&canvas, tree, out);
    for (window_id id = 1; id < mesh->count && status == ZOE_OK; id++) {
        struct window *window = mesh_window(mesh, id);
        struct area live = mesh_summary(mesh, window, mesh->round)->area;
        for (int y = live.start[AXIS_Y]; y < live.end[AXIS_Y]; y++)
            canvas_add_states(&canvas, window_corner(mesh, window, AXIS_X) + live.start[AXIS_X],
                              window_corner(mesh, window, AXIS_Y) + y,
                              window_cells(window, mesh->round) + (size_t)y * mesh->stride +
                                  live.start[AXIS_X],
                              (size_t)(live.end[AXIS_X] - live.start[AXIS_X]));
        status = zoe_job_check(job, err);
    }
    canvas_close(&canvas);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        mpz_add(out->corner[axis], out->corner[axis], self->origin[axis]);
    return status == ZOE_OK ? tree_status(tree, err) : status;
}

const struct engine_ops general_engine = {
    .state_size = sizeof(struct general),
    .supports = general_supports,
    .load = general_load,
    .unload = general_unload,
    .advance = general_advance,
    .measure = general_measure,
    .sample = general_sample,
    .snapshot = general_snapshot,
};
