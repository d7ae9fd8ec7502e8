/* The transitions make a nondeterministic automaton that reads one cell at a time, and the graph is
 * its subset construction. A state of the automaton, a "remainder", is what a transition still asks
 * of the cells to come. A node of the graph stands for the remainders that are still in play, in
 * order of priority.
 *
 * With `permute`, a remainder is a multiset of conditions, any one of which the next cell may meet.
 * That makes at most 256 for a transition, where listing its permutations would make 40,320. */
#include "rule/matcher.h"

#include "base/common.h"
#include "base/memory.h"
#include "rule/graph.h"

#include <stdlib.h>
#include <string.h>

#define SET_WORDS (ZOE_MAX_STATES / 32)
/* Of a state against a set. About a second's worth. */
#define MAX_TESTS (UINT64_C(1) << 30)
#define TESTS_BETWEEN_CHECKS (1 << 20)

/* A remainder's value is its output, with this bit if it matches whatever comes. */
#define CERTAIN 0x100

struct words {
    uint32_t *at;
    size_t count, room;
};

struct matcher {
    unsigned states, inputs;
    const uint8_t *cells;
    uint32_t any; /* the set of all states */
    struct interner sets;
    /* Each is its moves: pairs of a set, and the remainder after a cell in that set. After the last
     * cell, it is the output alone. */
    struct interner remainders;
    struct interner lists; /* of remainders, with their nodes as values */
    struct graph_builder graph;
    struct words transitions, moves[SQUARE_CELLS], list;
    uint32_t visit; /* marks what has been seen in the current pass */
    uint64_t tests, next_check;
    struct rule_limits limits;
    size_t charged; /* bytes of the lists of words, to the budget */
    zoe_status status;
};

static bool failed(struct matcher *matcher) {
    const zoe_status all[] = {matcher->sets.status, matcher->remainders.status,
                              matcher->lists.status, matcher->graph.nodes.status,
                              matcher->tests > MAX_TESTS ? ZOE_E_RANGE : ZOE_OK};
    for (size_t i = 0; i < COUNT_OF(all) && matcher->status == ZOE_OK; i++)
        matcher->status = all[i];
    if (matcher->status == ZOE_OK && matcher->tests >= matcher->next_check) {
        matcher->next_check = matcher->tests + TESTS_BETWEEN_CHECKS;
        matcher->status = zoe_job_check(matcher->limits.job, NULL);
    }
    return matcher->status != ZOE_OK;
}

static bool reserve(struct matcher *matcher, struct words *words, size_t count) {
    if (count <= words->room)
        return true;
    size_t more = matcher->limits.ctx ? (2 * count - words->room) * sizeof(uint32_t) : 0;
    if (more && !memory_charge(matcher->limits.ctx, more)) {
        matcher->status = ZOE_E_MEMORY;
        return false;
    }
    matcher->charged += more;
    uint32_t *at = realloc(words->at, 2 * count * sizeof *at);
    if (at)
        *words = (struct words){at, words->count, 2 * count};
    else
        matcher->status = ZOE_E_MEMORY;
    return at;
}

static void append(struct matcher *matcher, struct words *to, const uint32_t *words, size_t count) {
    if (!reserve(matcher, to, to->count + count))
        return;
    memcpy(to->at + to->count, words, count * sizeof *words);
    to->count += count;
}

uint32_t matcher_set(struct matcher *matcher, const uint32_t *states, size_t count) {
    uint32_t bits[SET_WORDS] = {0};
    for (size_t i = 0; i < count; i++)
        bits[states[i] / 32] |= 1U << states[i] % 32;
    return intern(&matcher->sets, bits, SET_WORDS);
}

static bool set_has(const struct matcher *matcher, uint32_t set, unsigned state) {
    return matcher->sets.words[set * SET_WORDS + state / 32] >> state % 32 & 1;
}

struct matcher *matcher_new(unsigned states, const uint8_t *cells, unsigned inputs,
                            struct rule_limits limits) {
    struct matcher *matcher = malloc(sizeof *matcher);
    if (!matcher)
        return NULL;
    *matcher = (struct matcher){states,
                                inputs,
                                cells,
                                .sets = {limits},
                                .remainders = {limits},
                                .lists = {limits},
                                .graph = graph_begin(states, limits),
                                .limits = limits};
    uint32_t all[ZOE_MAX_STATES] = {0};
    for (uint32_t state = 0; state < states; state++) {
        all[state] = state;
        matcher_set(matcher, &state, 1);
        intern(&matcher->remainders, &state, 1);
        if (!failed(matcher))
            matcher->remainders.entries[state].value = state | CERTAIN;
    }
    matcher->any = matcher_set(matcher, all, states);
    return matcher;
}

void matcher_free(struct matcher *matcher) {
    if (!matcher)
        return;
    interner_free(&matcher->sets);
    interner_free(&matcher->remainders);
    interner_free(&matcher->lists);
    interner_free(&matcher->graph.nodes);
    for (int i = 0; i < SQUARE_CELLS; i++)
        free(matcher->moves[i].at);
    free(matcher->transitions.at);
    free(matcher->list.at);
    if (matcher->charged)
        memory_refund(matcher->limits.ctx, matcher->charged);
    free(matcher);
}

static uint32_t remainder_of(struct matcher *matcher, const uint32_t *moves, size_t length) {
    uint32_t number = intern(&matcher->remainders, moves, length);
    struct interned *entries = matcher->remainders.entries;
    bool asks_nothing = length == 2 && moves[0] == matcher->any;
    if (number)
        entries[number].value = entries[moves[1]].value & ~(asks_nothing ? 0 : CERTAIN);
    return number;
}

static int compare_words(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* The remainder that asks for those of the sorted `sets` that are in `left`, in any order. `known`
 * has those found so far, by `left`. */
static uint32_t permutations(struct matcher *matcher, const uint32_t *sets, unsigned left,
                             uint32_t *known) {
    if (!left || known[left])
        return known[left];
    uint32_t moves[2 * SQUARE_CELLS];
    size_t length = 0;
    for (unsigned rest = left; rest && !failed(matcher); rest &= rest - 1) {
        int i = lowest_bit(rest);
        if (length && moves[length - 2] == sets[i])
            continue;
        moves[length++] = sets[i];
        moves[length++] = permutations(matcher, sets, left & ~(1U << i), known);
    }
    matcher->tests += 64 * length;
    return known[left] = length ? remainder_of(matcher, moves, length) : 0;
}

void matcher_add(struct matcher *matcher, const uint32_t *sets, bool permuted, unsigned output) {
    if (failed(matcher))
        return;
    uint32_t remainder = output;
    unsigned neighbours = matcher->inputs - 1;
    if (permuted) {
        uint32_t sorted[SQUARE_CELLS], known[1 << (SQUARE_CELLS - 1)] = {output};
        qsort(memcpy(sorted, sets + 1, neighbours * sizeof *sets), neighbours, sizeof *sets,
              compare_words);
        remainder = permutations(matcher, sorted, (1U << neighbours) - 1, known);
    }
    for (unsigned i = permuted ? 1 : matcher->inputs; i--;)
        remainder = remainder_of(matcher, (uint32_t[]){sets[i], remainder}, 2);
    append(matcher, &matcher->transitions, &remainder, 1);
}

/* Sorts the states into classes that no move tells apart. Each gets the first state of its own. */
static void classify(struct matcher *matcher, const struct words *moves, uint8_t *first_like) {
    memset(first_like, 0, matcher->states);
    matcher->sets.entries[matcher->any].mark = ++matcher->visit;
    for (size_t i = 0; i < moves->count; i += 2) {
        uint32_t set = moves->at[i];
        if (matcher->sets.entries[set].mark == matcher->visit)
            continue;
        matcher->sets.entries[set].mark = matcher->visit;
        /* For each class, the first of those that the set parts from its first state. */
        uint8_t parted[ZOE_MAX_STATES] = {0};
        for (unsigned state = 0; state < matcher->states; state++) {
            unsigned first = first_like[state];
            if (set_has(matcher, set, state) != set_has(matcher, set, first))
                first_like[state] = parted[first] = parted[first] ? parted[first] : (uint8_t)state;
        }
        matcher->tests += matcher->states;
    }
}

/* Fills the matcher's list with the remainders after a cell in `state`, in a form that is the same
 * for as many equivalent lists as is cheap: order matters only between different outputs. */
static void list_after(struct matcher *matcher, const struct words *moves, unsigned state) {
    uint32_t *list = matcher->list.at, visit = ++matcher->visit, output = CERTAIN;
    size_t count = 0, run = 0;
    bool sorted = true;
    for (size_t i = 0; i < moves->count; i += 2) {
        uint32_t next = moves->at[i + 1];
        struct interned *entry = &matcher->remainders.entries[next];
        if (!set_has(matcher, moves->at[i], state) || entry->mark == visit)
            continue;
        entry->mark = visit;
        if ((entry->value & ~CERTAIN) != output) {
            if (!sorted)
                qsort(list + run, count - run, sizeof *list, compare_words);
            output = entry->value & ~CERTAIN;
            run = count;
            sorted = true;
        }
        if (entry->value & CERTAIN) {
            list[run] = next;
            break;
        }
        sorted = sorted && (count == run || list[count - 1] < next);
        list[count++] = next;
    }
    /* Every list ends in a certain remainder: at the latest, that the cell stays as it is. */
    matcher->list.count = run + 1;
    matcher->tests += moves->count / 2 + 4 * count;
}

static uint32_t node_of(struct matcher *matcher, const struct words *list, unsigned input) {
    if (input == matcher->inputs)
        return list->at[0];
    uint32_t number = intern(&matcher->lists, list->at, list->count);
    if (matcher->lists.status != ZOE_OK)
        return 0;
    if (matcher->lists.entries[number].value)
        return matcher->lists.entries[number].value;

    struct words *moves = &matcher->moves[input];
    moves->count = 0;
    for (size_t i = 0; i < list->count; i++)
        append(matcher, moves, interned_words(&matcher->remainders, list->at[i]),
               matcher->remainders.entries[list->at[i]].length);
    if (failed(matcher) || !reserve(matcher, &matcher->list, moves->count / 2 + 1))
        return 0;
    uint8_t first_like[ZOE_MAX_STATES];
    uint32_t edges[ZOE_MAX_STATES];
    classify(matcher, moves, first_like);
    for (unsigned state = 0; state < matcher->states; state++) {
        if (first_like[state] != state) {
            edges[state] = edges[first_like[state]];
            continue;
        }
        list_after(matcher, moves, state);
        edges[state] = node_of(matcher, &matcher->list, input + 1);
        matcher->tests += 64;
        if (failed(matcher))
            return 0;
    }
    return matcher->lists.entries[number].value = graph_node(&matcher->graph, edges);
}

zoe_status matcher_finish(struct matcher *matcher, zoe_rule *rule) {
    uint32_t sets[SQUARE_CELLS];
    for (int i = 0; i < SQUARE_CELLS; i++)
        sets[i] = matcher->any;
    for (sets[0] = 0; sets[0] < matcher->states; sets[0]++)
        matcher_add(matcher, sets, false, sets[0]);
    uint32_t root = failed(matcher) ? 0 : node_of(matcher, &matcher->transitions, 0);
    return failed(matcher)
               ? matcher->status
               : graph_finish(&matcher->graph, root, matcher->cells, matcher->inputs, rule);
}
