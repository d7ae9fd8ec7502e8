/* Finding memory in the middle of a step: by growing the tree, or else by collecting it. */
#include "engine/hash/worker.h"
#include "pattern/collect.h"

static void walk_roots(void *owner, struct collector *collector) {
    struct solver *solver = owner;
    collector_visit(collector, &solver->now.root, 1);
    collector_visit(collector, &solver->goal, 1);
    collector_visit(collector, &solver->answer, 1);
    collector_visit(collector, &solver->step_tag, 1);
    for (unsigned index = 0; index < solver->worker_count; index++) {
        struct worker *worker = solver_worker(solver, index);
        worker->writer = (struct writer){&solver->tree, worker->writer.is_shared};
        struct frame *frames = worker->frames.data;
        for (size_t i = 0; i < worker->frames.size / sizeof *frames; i++) {
            collector_visit(collector, frames[i].batch, frames[i].batch_count);
            collector_visit(collector, frames[i].parts, frames[i].part_count);
        }
    }
}

static void collect(struct solver *solver, struct collection how) {
    solver->has_collected = true;
    regret_before_collection(&solver->regret, &solver->tree);
    tree_collect(&solver->tree, how, walk_roots, solver);
    regret_after_collection(&solver->regret, &solver->tree);
}

void solver_trim_cache(struct solver *solver) {
    collect(solver, (struct collection){.keep_results = true, .keep_best = true, .shrink = true});
}

void solver_drop_cache(struct solver *solver) {
    collect(solver, (struct collection){.shrink = true});
}

/* Succeeds if there is then room for as much again as survived, or an eighth of that where most of
 * it is cache. With less, collections would follow each other too closely, and a snapshot of the
 * cells would not fit beside them. */
static bool collect_for_room(struct solver *solver, struct collection how, size_t nodes,
                             size_t leaves) {
    struct tree *tree = &solver->tree;
    collect(solver, how);
    solver->give_up_at += solver->grace;
    solver->grace = 0;
    size_t share = how.keep_best ? 8 : 1;
    return tree_reserve(tree, nodes + tree->nodes.count / share,
                        leaves + tree->leaves.count / share);
}

/* The others stand still. */
static bool find_room_alone(struct worker *worker, size_t nodes, size_t leaves) {
    struct solver *solver = worker->solver;
    if (regret_advises_collection(&solver->regret, &solver->tree))
        collect(solver, (struct collection){.keep_results = true});
    return (tree_reserve(&solver->tree, nodes, leaves) ||
            collect_for_room(solver, (struct collection){.keep_results = true, .keep_best = true},
                             nodes, leaves) ||
            collect_for_room(solver, (struct collection){.keep_results = true, .shrink = true},
                             nodes, leaves) ||
            collect_for_room(solver, (struct collection){.shrink = true}, nodes, leaves)) &&
           writer_take_room(&worker->writer, nodes, leaves);
}

bool worker_find_room(struct worker *worker, size_t nodes, size_t leaves) {
    struct solver *solver = worker->solver;
    zoe_context *ctx = solver->tree.ctx;
    worker->memory_is_short = memory_available(ctx) < zoe_context_max_memory(ctx) / 2;
    while (!solver_has_failed(solver)) {
        spin_lock(&solver->room_lock);
        bool found = !regret_advises_collection(&solver->regret, &solver->tree) &&
                     writer_take_room(&worker->writer, nodes, leaves);
        spin_unlock(&solver->room_lock);
        if (found)
            return true;
        if (crew_halt(&solver->crew)) {
            found = find_room_alone(worker, nodes, leaves);
            if (!found)
                solver->status = ZOE_E_MEMORY;
            crew_resume(&solver->crew);
            return found;
        }
    }
    return false;
}
