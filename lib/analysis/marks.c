#include "analysis/marks.h"

#include "analysis/timeline.h"

#include <stdio.h>

#define BOUNDARY_STATE 6

/* Of one word of a leaf, the cells that are in a state. */
static uint64_t cells_in_state(const struct tree *tree, node_id leaf, size_t word, unsigned state) {
    uint64_t cells = UINT64_MAX;
    for (unsigned plane = 0; plane < tree_planes(tree); plane++) {
        uint64_t bits = tree_bitmap(tree, leaf)[plane].words[word];
        cells &= state >> plane & 1 ? bits : ~bits;
    }
    return cells;
}

struct unmarking {
    struct tree *tree;
    const struct tree *from;
    node_id *copies; /* of each node, and then of each leaf */
    bool has_boundary;
};

/* The odd states are the live ones. Investigator's state 3 does just what a boundary cell does. */
static node_id unmark_leaf(struct unmarking *unmarking, node_id leaf) {
    struct bitmap planes[MAX_PLANES] = {*tree_bitmap(unmarking->from, leaf)};
    for (size_t word = 0; word < COUNT_OF(planes->words); word++) {
        uint64_t boundary = cells_in_state(unmarking->from, leaf, word, BOUNDARY_STATE);
        planes[0].words[word] |= planes[1].words[word] = boundary;
        unmarking->has_boundary |= boundary != 0;
    }
    return tree_leaf(unmarking->tree, planes);
}

static node_id unmark(struct unmarking *unmarking, node_id id) {
    const struct tree *from = unmarking->from;
    node_id *copy = &unmarking->copies[id & LEAF_FLAG ? from->nodes.count + (id & ~LEAF_FLAG) : id];
    /* Each is held plus one, since many become empty. */
    if (!id || *copy)
        return id ? *copy - 1 : 0;
    struct quad quad = id & LEAF_FLAG ? (struct quad){0} : tree_quad(from, id);
    for (int i = 0; i < 4; i++)
        quad.child[i] = unmark(unmarking, quad.child[i]);
    *copy = (id & LEAF_FLAG ? unmark_leaf(unmarking, id) : tree_join(unmarking->tree, quad)) + 1;
    return *copy - 1;
}

/* The same rule and grid, with another word in place of "History" or "Super". */
static zoe_status rule_beneath(const zoe_rule *rule, const char *family, zoe_rule **out,
                               zoe_error *err) {
    const char *grid = rule->name + strcspn(rule->name, ":");
    size_t marks = strlen(rule->states == BOUNDARY_STATE + 1 ? "History" : "Super");
    char name[MAX_RULE_TEXT];
    snprintf(name, sizeof name, "%.*s%s%s", (int)(grid - marks - rule->name), rule->name, family,
             grid);
    TRY(zoe_rule_parse(name, out, err));
    /* A hexagonal MAP's digits mean another lookup without the word. */
    memcpy((*out)->lookups, rule->lookups, sizeof rule->lookups);
    return ZOE_OK;
}

static zoe_status unmark_pattern(const zoe_pattern *pattern, zoe_pattern **out, zoe_error *err) {
    const struct tree *from = &pattern->tree;
    zoe_pattern *bare = NULL;
    TRY(pattern_new(from->ctx, pattern->rule, &bare, err));
    struct buffer copies = {0};
    bare->tree.failed = !buffer_resize(
        from->ctx, &copies, ((size_t)from->nodes.count + from->leaves.count) * sizeof(node_id));
    struct unmarking unmarking = {&bare->tree, from, copies.data};
    patch_set(&bare->cells, &pattern->cells);
    bare->cells.root = bare->tree.failed ? 0 : unmark(&unmarking, pattern->cells.root);
    buffer_free(from->ctx, &copies);
    mpz_set(bare->generation.value, pattern->generation.value);

    zoe_rule *rule = NULL;
    zoe_status status =
        rule_beneath(pattern->rule, unmarking.has_boundary ? "Investigator" : "", &rule, err);
    if (status == ZOE_OK)
        status = pattern_set_rule(bare, rule, err);
    if (status == ZOE_OK)
        status = pattern_measure(bare, err);
    zoe_rule_free(rule);
    return pattern_deliver(bare, status, out);
}

static zoe_pattern *unmarked(struct lab *lab, const zoe_pattern *pattern) {
    zoe_pattern *bare = NULL;
    if (lab_ok(lab))
        lab_note(lab, unmark_pattern(pattern, &bare, lab->err));
    return bare;
}

zoe_pattern *pattern_without_marks(struct lab *lab, const zoe_pattern *pattern) {
    zoe_pattern *bare = unmarked(lab, pattern);
    if (!bare || bare->rule->family != FAMILY_INVESTIGATOR)
        return bare;
    /* A boundary wipes some of Super's marks off its neighbours, in place of a birth there. */
    zoe_pattern *marked = pattern_after(lab, pattern, 1), *next = unmarked(lab, marked),
                *expected = pattern_after(lab, bare, 1);
    bool agree = false;
    if (expected && extents_equal(&next->extent, &expected->extent))
        lab_note(lab, patterns_equal_but_for_drift(next, expected, &agree, lab->err));
    zoe_pattern_free(marked);
    zoe_pattern_free(expected);
    zoe_pattern_free(agree ? next : bare);
    return agree ? bare : next;
}
