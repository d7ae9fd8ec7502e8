/* A step of HashLife: its root, its tag and its workers. */
#include "base/error.h"
#include "engine/hash/worker.h"

/* After a step that solved fewer nodes than this, the next is over before others could help. */
#define NODES_WORTH_SHARING 512
/* A worker's frames and blank entries are to be a small part of the budget. */
#define BUDGET_PER_WORKER ((size_t)4 << 20)

/* Cores that have no cache in common share a tree only if its batches are this full, on average.
 * Otherwise they wait for each other's writes longer than one would take alone. */
#define WIDE_BATCH 20
/* An idle worker searches every level for work, and a helper's stack may be as small as 2 MB. */
#define HIGHEST_SHARED_LEVEL 512
/* A kernel's batch is too short to be cut into more pieces than this allows. */
#define MOST_ASSISTANTS 3

static bool equip(struct solver *solver, struct worker *worker, size_t level) {
    worker->solver = solver;
    worker->writer.tree = &solver->tree;
    worker->solved = worker->batches = 0;
    return buffer_reserve(solver->tree.ctx, &worker->leaves, BATCH * solver->tree.leaf_size) &&
           buffer_reserve(solver->tree.ctx, &worker->frames,
                          (level + 1 - solver->kernel_level) * sizeof(struct frame));
}

/* Any but the first can be done without. */
static bool muster(struct solver *solver, size_t level) {
    zoe_context *ctx = solver->tree.ctx;
    if (!solver->worker_count) /* the first step meets each leaf at least once */
        solver->last_work = solver->tree.leaves.count;
    size_t affordable =
        zoe_context_max_memory(ctx) / (BUDGET_PER_WORKER + 8 * level * sizeof(struct frame));
    unsigned wanted = solver->last_work < NODES_WORTH_SHARING
                          ? 1
                          : (unsigned)MAX(MIN(solver->setup->threads, affordable), 1);
    bool shares_tree =
        level <= HIGHEST_SHARED_LEVEL &&
        (!solver->distance.is_far || solver->last_work >= WIDE_BATCH * solver->last_batches);
    solver->assisting = shares_tree ? 0 : MIN(wanted - 1, MOST_ASSISTANTS);
    wanted = shares_tree ? wanted : 1;
    if (buffer_reserve(ctx, &solver->workers, wanted * sizeof(struct worker)))
        solver->worker_count = MAX(solver->worker_count, wanted);
    solver->working = 0;
    while (solver->working < MIN(wanted, solver->worker_count) &&
           equip(solver, solver_worker(solver, solver->working), level))
        solver->working++;
    for (unsigned i = 0; i < solver->working; i++)
        solver_worker(solver, i)->writer.is_shared = solver->working > 1;
    return solver->working > 0;
}

static void take_part(void *shared, size_t index, unsigned thread) {
    struct solver *solver = shared;
    if (index == 1 && thread != 0)
        distance_measure(&solver->distance);
    if (index >= solver->working) {
        for (unsigned spins = 1; !solver->finished; spins++)
            if (!crew_assist(&solver->crew))
                pause_briefly(spins);
        return;
    }
    struct worker *worker = solver_worker(solver, (unsigned)index);
    crew_join(&solver->crew);
    if (index == 0) {
        worker_solve(worker, solver->goal_level, true, &solver->goal, 1);
        solver->finished = true;
    } else {
        worker_serve(worker);
    }
    crew_leave(&solver->crew);
}

static zoe_status solve_goal(struct solver *solver, zoe_job *job, zoe_error *err) {
    solver->job = job;
    solver->status = ZOE_OK;
    solver->finished = false;
    unsigned threads = solver->working + solver->assisting;
    solver->tree.crew = threads > 1 ? &solver->crew : NULL;
    if (threads > 1)
        distance_prepare(&solver->distance);
    pool_run(solver->setup->pool, threads, take_part, solver);
    solver->tree.crew = NULL;
    solver->last_work = solver->last_batches = 0;
    for (unsigned i = 0; i < solver->working; i++) {
        solver->last_work += solver_worker(solver, i)->solved;
        solver->last_batches += solver_worker(solver, i)->batches;
    }
    if (solver->status == ZOE_E_MEMORY)
        return FAIL_MEMORY(err);
    if (solver->status != ZOE_OK)
        TRY(zoe_job_check(job, err));
    return solver->status;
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
    tree->failed |= !muster(solver, level);
    TRY(tree_status(tree, err));

    solver->goal = patch->root;
    solver->goal_level = patch->level;
    zoe_status status = solve_goal(solver, job, err);
    patch->root = solver->goal;
    solver->goal = 0;
    TRY(status);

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
    for (unsigned i = 0; i < solver->worker_count; i++) {
        buffer_free(solver->setup->ctx, &solver_worker(solver, i)->frames);
        buffer_free(solver->setup->ctx, &solver_worker(solver, i)->leaves);
    }
    buffer_free(solver->setup->ctx, &solver->workers);
    tree_free(&solver->tree);
    patch_clear(&solver->now);
    mpz_clear(solver->step);
}
