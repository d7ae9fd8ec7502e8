#include "pattern/extent.h"

#include "base/error.h"
#include "base/map.h"

/* A node of this level or below has fewer than 2^64 cells. */
#define WORD_LEVEL 31

void extent_init(struct extent *extent) {
    mpz_inits(extent->population.value, extent->start[AXIS_X].value, extent->start[AXIS_Y].value,
              extent->size[AXIS_X].value, extent->size[AXIS_Y].value, NULL);
}

void extent_clear(struct extent *extent) {
    mpz_clears(extent->population.value, extent->start[AXIS_X].value, extent->start[AXIS_Y].value,
               extent->size[AXIS_X].value, extent->size[AXIS_Y].value, NULL);
}

void extent_copy(struct extent *extent, const struct extent *from) {
    zoe_int_copy(&extent->population, &from->population);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        zoe_int_copy(&extent->start[axis], &from->start[axis]);
        zoe_int_copy(&extent->size[axis], &from->size[axis]);
    }
}

bool extents_equal(const struct extent *a, const struct extent *b) {
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (zoe_int_compare(&a->start[axis], &b->start[axis]) != 0 ||
            zoe_int_compare(&a->size[axis], &b->size[axis]) != 0)
            return false;
    return zoe_int_compare(&a->population, &b->population) == 0;
}

zoe_extent extent_view(const struct extent *extent) {
    return (zoe_extent){&extent->population, &extent->start[AXIS_X], &extent->start[AXIS_Y],
                        &extent->size[AXIS_X], &extent->size[AXIS_Y]};
}

void extent_from_tally(struct extent *extent, const struct tally *tally) {
    mpz_set_ui(extent->population.value, tally->population);
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int64_t size = tally->population ? tally->last[axis] - tally->first[axis] + 1 : 0;
        mpz_set_si(extent->start[axis].value, size ? tally->first[axis] : 0);
        mpz_set_si(extent->size[axis].value, size);
    }
}

struct census {
    const struct tree *tree;
    struct map known;    /* a small node's population; 1 + a large one's index in `large` */
    struct buffer large; /* mpz_t */
    size_t large_count;
    bool failed;
};

static uint64_t count_small(struct census *census, node_id id) {
    if (!id || census->failed)
        return 0;
    if (id & LEAF_FLAG)
        return tree_leaf_population(census->tree, id);
    uint64_t count = map_get(&census->known, id, 0);
    if (count)
        return count;
    for (int i = 0; i < 4; i++)
        count += count_small(census, tree_quad(census->tree, id).child[i]);
    census->failed = census->failed || !map_put(census->tree->ctx, &census->known, id, 0, count);
    return count;
}

static void add_population(struct census *census, node_id id, unsigned level, mpz_t sum) {
    if (!id || level <= WORD_LEVEL || census->failed) {
        mpz_add_ui(sum, sum, count_small(census, id));
        return;
    }
    uint64_t stored = map_get(&census->known, id, 0);
    if (stored) {
        mpz_add(sum, sum, ((mpz_t *)census->large.data)[stored - 1]);
        return;
    }
    mpz_t count;
    mpz_init(count);
    for (int i = 0; i < 4; i++)
        add_population(census, tree_quad(census->tree, id).child[i], level - 1, count);
    mpz_add(sum, sum, count);
    zoe_context *ctx = census->tree->ctx;
    size_t position = census->large_count + 1;
    if (buffer_reserve(ctx, &census->large, position * sizeof count) &&
        map_put(ctx, &census->known, id, 0, position))
        mpz_init_set(((mpz_t *)census->large.data)[census->large_count++], count);
    else
        census->failed = true;
    mpz_clear(count);
}

static bool count_population(const struct tree *tree, const struct patch *patch, mpz_t out) {
    struct census census = {.tree = tree};
    mpz_set_ui(out, 0);
    add_population(&census, patch->root, patch->level, out);
    for (size_t i = 0; i < census.large_count; i++)
        mpz_clear(((mpz_t *)census.large.data)[i]);
    buffer_free(tree->ctx, &census.large);
    map_free(tree->ctx, &census.known);
    return !census.failed;
}

/* The distinct nodes along one side of a pattern, level after level. */
struct front {
    const struct tree *tree;
    enum axis axis;
    struct map seen;
    struct buffer ids;
    size_t first, end; /* the present level's part of `ids` */
    bool failed;
};

static void front_add(struct front *front, node_id id) {
    if (!id || map_get(&front->seen, id, 0))
        return;
    zoe_context *ctx = front->tree->ctx;
    if (buffer_reserve(ctx, &front->ids, (front->end + 1) * sizeof id) &&
        map_put(ctx, &front->seen, id, 0, 1))
        ((node_id *)front->ids.data)[front->end++] = id;
    else
        front->failed = true;
}

/* Goes down to the children in one half of each node, unless they are all empty. */
static bool front_descend(struct front *front, bool far_half) {
    size_t end = front->end;
    for (size_t i = front->first; i < end; i++) {
        struct quad quad = tree_quad(front->tree, ((node_id *)front->ids.data)[i]);
        for (unsigned j = 0; j < 4; j++)
            if ((j >> front->axis & 1) == far_half)
                front_add(front, quad.child[j]);
    }
    if (front->end == end)
        return false;
    front->first = end;
    return true;
}

/* The columns or rows in which the front's leaves have cells. */
static uint32_t front_lines(const struct front *front) {
    uint32_t lines = 0;
    for (size_t i = front->first; i < front->end; i++) {
        struct bitmap live = tree_live_cells(front->tree, ((node_id *)front->ids.data)[i]);
        for (unsigned y = 0; y < BITMAP_SIDE; y++) {
            uint32_t row = bitmap_row(&live, y);
            lines |= front->axis == AXIS_X ? row : (uint32_t)(row != 0) << y;
        }
    }
    return lines;
}

/* The first or last coordinate at which a patch has a cell. Each level yields one bit of it. */
static bool find_edge(const struct tree *tree, const struct patch *patch, enum axis axis,
                      bool far_side, mpz_t out) {
    struct front front = {.tree = tree, .axis = axis};
    front_add(&front, patch->root);
    mpz_set_ui(out, 0);
    for (unsigned level = patch->level; level > LEAF_LEVEL && !front.failed; level--) {
        bool half = far_side;
        if (!front_descend(&front, half)) {
            half = !half;
            front_descend(&front, half);
        }
        if (half)
            mpz_setbit(out, level - 1);
    }
    if (!front.failed) {
        uint32_t lines = front_lines(&front);
        mpz_add_ui(out, out, (unsigned long)(far_side ? highest_bit(lines) : lowest_bit(lines)));
        mpz_add(out, out, patch->corner[axis]);
    }
    map_free(tree->ctx, &front.seen);
    buffer_free(tree->ctx, &front.ids);
    return !front.failed;
}

zoe_status patch_bounds(const struct tree *tree, const struct patch *patch, struct extent *out,
                        zoe_error *err) {
    extent_from_tally(out, &(struct tally){0});
    for (int axis = AXIS_X; axis <= AXIS_Y && patch->root; axis++) {
        mpz_ptr start = out->start[axis].value, size = out->size[axis].value;
        if (!find_edge(tree, patch, axis, false, start) ||
            !find_edge(tree, patch, axis, true, size))
            return FAIL_MEMORY(err);
        mpz_sub(size, size, start);
        mpz_add_ui(size, size, 1);
    }
    return ZOE_OK;
}

zoe_status patch_measure(const struct tree *tree, const struct patch *patch, struct extent *out,
                         zoe_error *err) {
    TRY(patch_bounds(tree, patch, out, err));
    return count_population(tree, patch, out->population.value) ? ZOE_OK : FAIL_MEMORY(err);
}
