#include "pattern/extent.h"

#include "base/error.h"
#include "base/map.h"

#include <string.h>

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
    struct map known; /* each small node's population */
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

/* The distinct nodes of one level. Each has a row: its id, and then how often it occurs. */
struct tier {
    struct map places; /* 1 + the index of an id's row */
    struct buffer rows;
    size_t limbs; /* of each number */
    bool uses_last_limb;
};

static mp_limb_t *tier_row(const struct tier *tier, size_t index) {
    return (mp_limb_t *)tier->rows.data + index * (1 + tier->limbs);
}

static void tier_add(struct census *census, struct tier *tier, node_id id, const mp_limb_t *copies,
                     size_t limbs) {
    if (!id || census->failed)
        return;
    size_t place = map_get(&tier->places, id, 0), row_size = (1 + tier->limbs) * sizeof *copies;
    if (!place) {
        place = tier->places.count + 1;
        census->failed = !buffer_reserve(census->tree->ctx, &tier->rows, place * row_size) ||
                         !map_put(census->tree->ctx, &tier->places, id, 0, place);
        if (census->failed)
            return;
        *(mp_limb_t *)memset(tier_row(tier, place - 1), 0, row_size) = id;
        __builtin_prefetch(tree_node(census->tree, id));
    }
    mp_limb_t *sum = tier_row(tier, place - 1) + 1;
    mpn_add(sum, sum, (mp_size_t)tier->limbs, copies, (mp_size_t)limbs);
    tier->uses_last_limb |= sum[tier->limbs - 1] != 0;
}

static void tier_descend(struct census *census, const struct tier *above, struct tier *below) {
    map_clear(&below->places);
    below->limbs = above->limbs + above->uses_last_limb; /* a spare one takes all the carries */
    below->uses_last_limb = false;
    for (size_t i = 0; i < above->places.count; i++) {
        const mp_limb_t *row = tier_row(above, i);
        struct quad quad = tree_quad(census->tree, (node_id)row[0]);
        for (int j = 0; j < 4; j++)
            tier_add(census, below, quad.child[j], row + 1, above->limbs);
    }
}

/* Counts the copies of each small node from the top down, since that holds long numbers for only
 * two levels at a time. */
static bool count_population(const struct tree *tree, const struct patch *patch, mpz_t out) {
    struct census census = {.tree = tree};
    struct tier tiers[2] = {{.limbs = 1}};
    size_t depth = 0;
    tier_add(&census, &tiers[0], patch->root, &(mp_limb_t){1}, 1);
    for (; depth + WORD_LEVEL < patch->level; depth++)
        tier_descend(&census, &tiers[depth % 2], &tiers[!(depth % 2)]);
    const struct tier *last = &tiers[depth % 2];
    mpz_set_ui(out, 0);
    for (size_t i = 0; i < last->places.count; i++) {
        const mp_limb_t *row = tier_row(last, i);
        mpz_t copies;
        mpz_addmul_ui(out, mpz_roinit_n(copies, row + 1, (mp_size_t)last->limbs),
                      count_small(&census, (node_id)row[0]));
    }
    for (int i = 0; i < 2; i++) {
        buffer_free(tree->ctx, &tiers[i].rows);
        map_free(tree->ctx, &tiers[i].places);
    }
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
