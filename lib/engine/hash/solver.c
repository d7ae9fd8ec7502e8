/* A node of level L can be run for up to 2^(L-2) generations. Its nine overlapping sub-squares
 * are run for the first half of that time; their results make four squares, which are run for
 * the second half; and those results are the quarters of the answer. Leaves run in the kernel.
 *
 * That recursion is bound by cache misses, each of which waits for the one before. So it is done
 * here for a batch of nodes at a time: each stage looks up the sub-squares of the whole batch
 * together, and the ones whose results are unknown form the batches of the level below. The same
 * nodes get solved as one at a time, but their misses overlap.
 *
 * A step of any size N takes one pass. A node runs either at full speed or, being "partial", for
 * N mod 2^(L-2) generations: its first half at full speed or not at all, as that bit of N says,
 * and its second half partial again. A partial result is cached on a stand-in node whose children
 * are the real one and a tag for N, so results of different steps never meet. */
#include "engine/hash/solver.h"

#include "base/error.h"
#include "pattern/collect.h"

#define BATCHES_BETWEEN_CHECKS 64

/* One level's part of the recursion. Its ids are the collector's roots. */
struct frame {
    node_id batch[BATCH]; /* nodes or stand-ins, whose results are pending */
    node_id parts[9 * BATCH];
    unsigned batch_count, part_count;
    uint16_t waiting[9 * BATCH]; /* which of the level above's parts await this batch */
};

static struct frame *frame_at(const struct solver *solver, size_t level) {
    return (struct frame *)solver->frames.data + (level - solver->kernel_level);
}

static void walk_roots(void *owner, struct collector *collector) {
    struct solver *solver = owner;
    collector_visit(collector, &solver->now.root, 1);
    collector_visit(collector, &solver->goal, 1);
    collector_visit(collector, &solver->step_tag, 1);
    struct frame *frames = solver->frames.data;
    for (size_t i = 0; i < solver->frames.size / sizeof *frames; i++) {
        collector_visit(collector, frames[i].batch, frames[i].batch_count);
        collector_visit(collector, frames[i].parts, frames[i].part_count);
    }
}

static void collect(struct solver *solver, struct collection how) {
    regret_before_collection(&solver->regret, &solver->tree);
    tree_collect(&solver->tree, how, walk_roots, solver);
    regret_after_collection(&solver->regret, &solver->tree);
}

void solver_drop_cache(struct solver *solver) {
    collect(solver, (struct collection){.shrink = true});
}

/* Succeeds if there is then room for as much again as survived. With less, collections would
 * follow each other too closely, and a snapshot of the cells would not fit beside them. */
static bool collect_for_room(struct solver *solver, struct collection how, size_t nodes,
                             size_t leaves) {
    struct tree *tree = &solver->tree;
    collect(solver, how);
    return tree_reserve(tree, nodes + tree->nodes.count, leaves + tree->leaves.count);
}

static bool find_room(struct solver *solver, size_t nodes, size_t leaves) {
    if (regret_advises_collection(&solver->regret, &solver->tree))
        collect(solver, (struct collection){.keep_results = true});
    if (tree_reserve(&solver->tree, nodes, leaves) ||
        collect_for_room(solver, (struct collection){.keep_results = true, .shrink = true}, nodes,
                         leaves) ||
        collect_for_room(solver, (struct collection){.shrink = true}, nodes, leaves))
        return true;
    solver->status = FAIL_MEMORY(solver->err);
    return false;
}

/* The only place where ids change during a step. */
static ALWAYS_INLINE bool make_room(struct solver *solver, size_t nodes, size_t leaves) {
    return (tree_has_room(&solver->tree, nodes, leaves) &&
            !regret_advises_collection(&solver->regret, &solver->tree)) ||
           find_room(solver, nodes, leaves);
}

static ALWAYS_INLINE void step_leaves(struct solver *solver, const struct quad *quads, size_t count,
                                      unsigned generations) {
    const struct tree *tree = &solver->tree;
    const struct engine_setup *setup = solver->setup;
    for (size_t i = 0; i < count; i++) {
        const void *leaves[4];
        for (int j = 0; j < 4; j++)
            leaves[j] = tree_leaf_bytes(tree, quads[i].child[j]);
        if (tree_is_fine(tree))
            fine_step(&setup->rule->graph,
                      (const struct fine_leaf *[]){leaves[NW], leaves[NE], leaves[SW], leaves[SE]},
                      generations, (struct fine_leaf *)solver->leaves + i);
        else
            setup->kernels->step_bitmaps(
                &setup->recipe,
                (const struct bitmap *[]){leaves[NW], leaves[NE], leaves[SW], leaves[SE]},
                (struct steps){generations, solver->from_odd},
                solver->leaves + i * tree_planes(tree));
    }
}

/* Runs the kernel on the first `count` of the solver's quads, which are of leaves. */
static void run_kernel(struct solver *solver, size_t count, unsigned generations, node_id *out) {
    struct tree *tree = &solver->tree;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t some = MIN(count - first, BATCH);
        for (size_t i = 0; i < 4 * some; i++) {
            const char *leaf = tree_leaf_bytes(tree, solver->quads[first + i / 4].child[i % 4]);
            __builtin_prefetch(leaf);
            __builtin_prefetch(leaf + tree->leaf_size - 1);
        }
        step_leaves(solver, solver->quads + first, some, generations);
        tree_leaf_many(tree, solver->leaves, some, out + first);
    }
}

/* Puts in `out` the middles of the solver's quads, which make squares of that level. */
static void take_middles(struct solver *solver, unsigned level, size_t count, node_id *out) {
    if (level == solver->kernel_level) {
        run_kernel(solver, count, 0, out);
        return;
    }
    for (size_t i = 0; i < count; i++)
        for (int j = 0; j < 4; j++)
            solver->quads[i].child[j] =
                tree_quad(&solver->tree, solver->quads[i].child[j]).child[SE - j];
    tree_join_many(&solver->tree, solver->quads, count, out);
}

static struct quad batch_quad(const struct solver *solver, node_id entry, bool partial) {
    struct quad quad = tree_quad(&solver->tree, entry);
    return partial ? tree_quad(&solver->tree, quad.child[0]) : quad;
}

/* Sets the frame's parts to the nine sub-squares of each node, or to their middles. */
static __attribute__((noinline)) void split_batch(struct solver *solver, unsigned level,
                                                  bool partial, bool middles) {
    struct frame *frame = frame_at(solver, level);
    size_t count = frame->batch_count;
    struct quad *quads = solver->quads;
    for (size_t i = 0; i < count; i++) {
        struct quad quad = batch_quad(solver, frame->batch[i], partial);
        struct sixteenths parts = tree_sixteenths(&solver->tree, quad);
#pragma GCC unroll 9
        for (int j = 0; j < 9; j++) /* the corners are the node's own children */
            if (middles || j % 2 || j == 4)
                *quads++ = sixteenths_quad(&parts, j / 3, j % 3);
    }
    frame->part_count = (unsigned)(9 * count);
    if (middles) {
        take_middles(solver, level - 1, 9 * count, frame->parts);
        return;
    }
    node_id inner[5 * BATCH];
    tree_join_many(&solver->tree, solver->quads, 5 * count, inner);
    for (size_t i = 0; i < count; i++) {
        struct quad quad = batch_quad(solver, frame->batch[i], partial);
        const node_id *own = quad.child, *made = &inner[5 * i];
        node_id nine[9] = {own[NW], made[0], own[NE], made[1], made[2],
                           made[3], own[SW], made[4], own[SE]};
        memcpy(&frame->parts[9 * i], nine, sizeof nine);
    }
}

/* Replaces each nine of the frame's parts with the four squares they make, or their middles. */
static __attribute__((noinline)) void regroup_batch(struct solver *solver, unsigned level,
                                                    bool middles) {
    struct frame *frame = frame_at(solver, level);
    size_t count = frame->batch_count;
    for (size_t i = 0; i < 4 * count; i++) {
        const node_id *first = &frame->parts[i / 4 * 9 + i % 4 / 2 * 3 + i % 2];
        solver->quads[i] = (struct quad){{first[0], first[1], first[3], first[4]}};
    }
    frame->part_count = (unsigned)(4 * count);
    if (middles)
        take_middles(solver, level - 1, 4 * count, frame->parts);
    else
        tree_join_many(&solver->tree, solver->quads, 4 * count, frame->parts);
}

static bool solve(struct solver *solver, unsigned level, bool partial, node_id *ids, size_t count);

/* Each of these leaves the batch's results at the start of its frame's parts. */
static __attribute__((noinline)) bool run_batch_in_kernel(struct solver *solver, bool partial) {
    struct frame *frame = frame_at(solver, solver->kernel_level);
    if (!make_room(solver, 0, frame->batch_count))
        return false;
    for (size_t i = 0; i < frame->batch_count; i++)
        solver->quads[i] = batch_quad(solver, frame->batch[i], partial);
    unsigned most = 1U << (solver->kernel_level - 2);
    run_kernel(solver, frame->batch_count,
               partial ? (unsigned)mpz_fdiv_ui(solver->step, most) : most, frame->parts);
    return true;
}

static bool run_batch_in_halves(struct solver *solver, unsigned level, bool partial) {
    struct frame *frame = frame_at(solver, level);
    size_t count = frame->batch_count;
    bool first_half = !partial || mpz_tstbit(solver->step, level - 3);
    bool second_half = !partial || !mpz_divisible_2exp_p(solver->step, level - 3);

    if (!make_room(solver, 9 * count, first_half ? 0 : 9 * count))
        return false;
    split_batch(solver, level, partial, !first_half);
    if (first_half && !solve(solver, level - 1, false, frame->parts, 9 * count))
        return false;

    if (!make_room(solver, 4 * count, second_half ? 0 : 4 * count))
        return false;
    regroup_batch(solver, level, !second_half);
    if (second_half && !solve(solver, level - 1, partial, frame->parts, 4 * count))
        return false;

    if (!make_room(solver, count, 0))
        return false;
    memcpy(solver->quads, frame->parts, count * sizeof(struct quad));
    tree_join_many(&solver->tree, solver->quads, count, frame->parts);
    return true;
}

static bool should_go_on(struct solver *solver) {
    if (++solver->batches % BATCHES_BETWEEN_CHECKS == 0) {
        solver->status = zoe_job_check(solver->job, solver->err);
        if (solver->status == ZOE_OK && clock_seconds() > solver->give_up_at)
            solver->status = ZOE_TIMED_OUT;
    }
    return solver->status == ZOE_OK;
}

/* A batch that is cut short caches nothing. */
static bool run_batch(struct solver *solver, unsigned level, bool partial) {
    struct frame *frame = frame_at(solver, level);
    bool done = should_go_on(solver) &&
                (level == solver->kernel_level ? run_batch_in_kernel(solver, partial)
                                               : run_batch_in_halves(solver, level, partial));
    for (size_t i = 0; i < frame->batch_count; i++)
        tree_node(&solver->tree, frame->batch[i])->result = done ? frame->parts[i] : RESULT_UNKNOWN;
    frame->batch_count = frame->part_count = 0;
    return done;
}

static bool swap_in_stand_ins(struct solver *solver, node_id *ids, size_t count) {
    if (!make_room(solver, count, 0))
        return false;
    for (size_t i = 0; i < count; i++)
        solver->quads[i] = (struct quad){{ids[i], ids[i] ? solver->step_tag : 0}};
    tree_join_many(&solver->tree, solver->quads, count, ids);
    return true;
}

/* Replaces the nodes whose results are known, and lists the others. Which those are is as good
 * as random, so the first loop neither branches on it nor lets it decide where a store goes. */
static size_t take_known_results(const struct tree *tree, node_id *ids, size_t count,
                                 uint16_t *waiting) {
    const struct node *nodes = tree_node(tree, 0);
    size_t waiting_count = 0;
    for (size_t first = 0; first < count; first += 64) {
        uint64_t unknown = 0;
        for (size_t i = MIN(count, first + 64); i-- > first;) {
            node_id id = ids[i], result = nodes[id].result;
            bool waits = result >= RESULT_PENDING;
            unknown = unknown * 2 + waits;
            ids[i] = result ^ ((result ^ id) & -(node_id)waits);
        }
        for (; unknown; unknown &= unknown - 1)
            waiting[waiting_count++] = (uint16_t)(first + (size_t)lowest_bit(unknown));
    }
    return waiting_count;
}

/* Replaces nodes of one level with their results. `ids` must be among the roots. */
static bool solve(struct solver *solver, unsigned level, bool partial, node_id *ids, size_t count) {
    if (partial && !swap_in_stand_ins(solver, ids, count))
        return false;
    struct frame *frame = frame_at(solver, level);
    uint16_t *waiting = frame->waiting;
    size_t waiting_count = take_known_results(&solver->tree, ids, count, waiting);
    for (size_t next = 0; next < waiting_count;) {
        size_t pending = 0;
        for (; next < waiting_count && frame->batch_count < BATCH; next++) {
            node_id *id = &ids[waiting[next]], *result = &tree_node(&solver->tree, *id)->result;
            if (*result < RESULT_PENDING) { /* an earlier batch had it too */
                *id = *result;
                continue;
            }
            if (*result == RESULT_UNKNOWN)
                frame->batch[frame->batch_count++] = *id;
            *result = RESULT_PENDING;
            waiting[pending++] = waiting[next];
        }
        if (pending && !run_batch(solver, level, partial))
            return false;
        for (size_t i = 0; i < pending; i++)
            ids[waiting[i]] = tree_node(&solver->tree, ids[waiting[i]])->result;
    }
    return true;
}

static void set_step(struct solver *solver, const mpz_t step, bool from_odd) {
    if (solver->step_tag && solver->from_odd == from_odd && mpz_cmp(solver->step, step) == 0)
        return;
    mpz_set(solver->step, step);
    solver->from_odd = from_odd;
    solver->step_tag =
        tree_leaf(&solver->tree, (struct bitmap[MAX_PLANES]){{{++solver->steps_tagged}}});
}

zoe_status solver_advance(struct solver *solver, struct patch *patch, const mpz_t step,
                          bool from_odd, zoe_job *job, zoe_error *err) {
    struct tree *tree = &solver->tree;
    /* Cells spread by at most one a generation, and must stay in the middle half. */
    size_t step_bits = mpz_sizeinbase(step, 2);
    size_t level = MAX(patch->level + 2, step_bits + 3);
    if (level > MAX_LEVEL)
        return FAIL(err, ZOE_E_RANGE, "the pattern has outgrown the limit of 2^%d cells a side",
                    MAX_LEVEL - 2);
    while (patch->level < level)
        patch_pad(tree, patch);
    set_step(solver, step, from_odd);
    tree->failed |= !buffer_reserve(tree->ctx, &solver->frames, level * sizeof(struct frame));
    TRY(tree_status(tree, err));

    solver->job = job;
    solver->err = err;
    solver->status = ZOE_OK;
    solver->goal = patch->root;
    solve(solver, patch->level, true, &solver->goal, 1);
    patch->root = solver->goal;
    solver->goal = 0;
    TRY(solver->status);

    patch->level--;
    integer_add_scaled(patch->corner[AXIS_X], 1, patch->level - 1);
    integer_add_scaled(patch->corner[AXIS_Y], 1, patch->level - 1);
    patch_tighten(tree, patch);
    return tree_status(tree, err);
}

bool solver_init(struct solver *solver, const struct engine_setup *setup) {
    solver->setup = setup;
    patch_init(&solver->now);
    mpz_init(solver->step);
    bool is_fine = setup->rule->family == FAMILY_GRAPH;
    size_t leaf_size =
        is_fine ? sizeof(struct fine_leaf) : setup->recipe.planes * sizeof(struct bitmap);
    solver->kernel_level = (is_fine ? FINE_LEVEL : LEAF_LEVEL) + 1;
    regret_init(&solver->regret, leaf_size);
    return tree_init(&solver->tree, setup->ctx, leaf_size);
}

void solver_free(struct solver *solver) {
    regret_free(&solver->regret, solver->setup->ctx);
    buffer_free(solver->setup->ctx, &solver->frames);
    tree_free(&solver->tree);
    patch_clear(&solver->now);
    mpz_clear(solver->step);
}
