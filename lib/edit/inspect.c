/* Looking at an editor's present version. */
#include "edit/editor.h"
#include "pattern/sample.h"

static const struct tree *present_tree(const zoe_editor *editor) {
    return &editor->trees[rule_planes(zoe_editor_rule(editor)) - 1];
}

const zoe_rule *zoe_editor_rule(const zoe_editor *editor) { return editor_present(editor)->rule; }

const zoe_int *zoe_editor_generation(const zoe_editor *editor) {
    return &editor_present(editor)->generation;
}

const zoe_int *zoe_editor_population(const zoe_editor *editor) {
    return &editor_present(editor)->population;
}

zoe_status editor_check_state(const zoe_editor *editor, unsigned state, zoe_error *err) {
    const zoe_rule *rule = zoe_editor_rule(editor);
    if (state < rule->states)
        return ZOE_OK;
    return FAIL(err, ZOE_E_RANGE, "%.100s has no state %u", rule->name, state);
}

zoe_status zoe_editor_measure(zoe_editor *editor, zoe_extent *out, zoe_error *err) {
    if (!editor->measured)
        TRY(patch_bounds(present_tree(editor), &editor_present(editor)->cells, &editor->extent,
                         err));
    editor->measured = true;
    zoe_int_copy(&editor->extent.population, zoe_editor_population(editor));
    *out = extent_view(&editor->extent);
    return ZOE_OK;
}

zoe_status zoe_editor_sample(const zoe_editor *editor, const zoe_view *view, uint8_t *pixels,
                             zoe_error *err) {
    TRY(view_clear(view, pixels, err));
    patch_sample(present_tree(editor), &editor_present(editor)->cells, view, pixels);
    return ZOE_OK;
}

zoe_status pattern_of_patch(const struct tree *tree, const struct patch *cells,
                            const zoe_rule *rule, zoe_pattern **out, zoe_error *err) {
    TRY(pattern_new(tree->ctx, rule, out, err));
    patch_import(&(*out)->tree, &(*out)->cells, tree, cells);
    return ZOE_OK;
}

zoe_status zoe_editor_snapshot(zoe_editor *editor, zoe_pattern **out, zoe_error *err) {
    const struct version *present = editor_present(editor);
    zoe_extent extent;
    zoe_pattern *pattern = NULL;
    TRY(zoe_editor_measure(editor, &extent, err));
    TRY(pattern_of_patch(present_tree(editor), &present->cells, present->rule, &pattern, err));
    extent_copy(&pattern->extent, &editor->extent);
    zoe_int_copy(&pattern->generation, &present->generation);
    patch_tighten(&pattern->tree, &pattern->cells);
    pattern->tree.failed |= !credits_copy(editor->ctx, &pattern->credits, &editor->credits);
    return pattern_deliver(pattern, tree_status(&pattern->tree, err), out);
}

zoe_status zoe_editor_snapshot_edited(zoe_editor *editor, zoe_pattern **out, zoe_error *err) {
    const struct version *versions = editor->versions.data;
    size_t present = editor->present;
    while (editor->present && versions[editor->present - 1].revision == versions[present].revision)
        editor->present--;
    editor->measured = false;
    zoe_status status = zoe_editor_snapshot(editor, out, err);
    editor->present = present;
    editor->measured = false;
    return status;
}
