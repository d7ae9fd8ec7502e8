/* Reading macrocell: a quadtree, one distinct node a line, children first and the root last. */
#include "format/formats.h"

#include <inttypes.h>

/* The level of the format's own leaves. */
#define BYTE_LEVEL 3

/* A node of the file. Those below the size of a leaf of ours stay as they are until needed. */
struct entry {
    union {
        uint64_t cells;       /* up to BYTE_LEVEL: a byte for each row */
        uint32_t children[4]; /* between */
        node_id id;           /* from LEAF_LEVEL */
    };
    uint16_t level;
    bool used;
};

struct nodes {
    struct reading *reading;
    struct buffer entries; /* numbered from 1, as in the file; 0 is empty space */
    uint32_t count;
    bool has_timeline;
};

static struct entry *entry_at(const struct nodes *nodes, size_t number) {
    return (struct entry *)nodes->entries.data + number;
}

static zoe_status read_leaf(const struct nodes *nodes, struct span line, struct entry *out) {
    *out = (struct entry){.level = BYTE_LEVEL};
    unsigned x = 0, y = 0;
    for (const char *at = line.at; at < line.end; at++) {
        bool ends_row = *at == '$', alive = *at == '*';
        if (!(ends_row | alive | (*at == '.')))
            return REFUSE(nodes->reading, at, "the leaf \"%.*s\" has more than . * and $",
                          QUOTE(line));
        if (alive & ((x | y) >= 8))
            return REFUSE(nodes->reading, at, "the leaf \"%.*s\" is larger than 8x8", QUOTE(line));
        out->cells |= (uint64_t)alive << (8 * y + x) % 64;
        x = (x + 1) & ((unsigned)ends_row - 1);
        y += ends_row;
    }
    return ZOE_OK;
}

/* For an entry below LEAF_LEVEL. */
static void paint(const struct nodes *nodes, const struct entry *entry, unsigned x, unsigned y,
                  struct bitmap *bitmap) {
    if (entry->level <= BYTE_LEVEL) {
        for (unsigned row = 0; row < 8 && entry->cells; row++)
            bitmap_add_row(bitmap, y + row, (uint32_t)(entry->cells >> 8 * row & 0xff) << x);
        return;
    }
    unsigned half = 1U << (entry->level - 1);
    for (unsigned i = 0; i < 4; i++)
        paint(nodes, entry_at(nodes, entry->children[i]), x + i % 2 * half, y + i / 2 * half,
              bitmap);
}

static node_id leaf_of(const struct nodes *nodes, const struct entry *entry) {
    struct bitmap bitmap = {0};
    paint(nodes, entry, 0, 0, &bitmap);
    return tree_leaf(&nodes->reading->pattern->tree, &bitmap);
}

/* At level 1, the children are the states of four cells. */
static void assemble(const struct nodes *nodes, struct entry *entry) {
    if (entry->level <= BYTE_LEVEL) {
        uint64_t cells = 0;
        unsigned half = 1U << (entry->level - 1);
        for (unsigned i = 0; i < 4; i++) {
            uint32_t child = entry->children[i];
            cells |= (half == 1 ? child : entry_at(nodes, child)->cells)
                     << (i / 2 * 8 + i % 2) * half;
        }
        entry->cells = cells;
    } else if (entry->level == LEAF_LEVEL) {
        entry->id = leaf_of(nodes, entry);
    } else if (entry->level > LEAF_LEVEL) {
        struct quad quad;
        for (int i = 0; i < 4; i++)
            quad.child[i] = entry_at(nodes, entry->children[i])->id;
        entry->id = tree_join(&nodes->reading->pattern->tree, quad);
    }
}

static zoe_status check_child(const struct nodes *nodes, const char *at, int64_t level,
                              int64_t child) {
    const struct reading *reading = nodes->reading;
    if (level == 1)
        return child == 0 || child == 1
                   ? ZOE_OK
                   : REFUSE(reading, at,
                            "a cell has state %" PRId64 ", but the rule %s has only 0 and 1", child,
                            reading->pattern->rule->name);
    if (child < 0 || child > nodes->count)
        return REFUSE(reading, at,
                      "node %" PRIu32 " refers to %" PRId64 ", which is no earlier node",
                      nodes->count + 1, child);
    struct entry *entry = entry_at(nodes, (size_t)child);
    entry->used = true;
    if (child && entry->level != level - 1)
        return REFUSE(reading, at, "a node of level %" PRId64 " has a child of level %d", level,
                      entry->level);
    return ZOE_OK;
}

static zoe_status read_node(const struct nodes *nodes, struct span line, struct entry *out) {
    int64_t numbers[5] = {0};
    struct span rest = line;
    size_t found = 0;
    while (found < 5 && span_number(&rest, &numbers[found]) == NUMBER_OK)
        found++;
    if (found < 5 || !span_is_empty(rest))
        return REFUSE(nodes->reading, line.at, "\"%.*s\" is not a level and four node numbers",
                      QUOTE(line));
    int64_t level = numbers[0];
    if (level < 1 || level > MAX_LEVEL - 2)
        return REFUSE_RANGE(nodes->reading, line.at, "the level %" PRId64 " is not from 1 to %d",
                            level, MAX_LEVEL - 2);
    *out = (struct entry){.level = (uint16_t)level};
    for (int i = 0; i < 4; i++) {
        TRY(check_child(nodes, line.at, level, numbers[i + 1]));
        out->children[i] = (uint32_t)numbers[i + 1];
    }
    assemble(nodes, out);
    return ZOE_OK;
}

static zoe_status read_hash_line(struct nodes *nodes, struct span line) {
    if (skip_rule_mark(&line))
        return reading_rule(nodes->reading, line);
    struct span rest = line;
    if (span_skip(&rest, "#G") && span_skip_blank(&rest))
        return reading_generation(nodes->reading, rest);
    if (span_starts(line, "#FRAME"))
        nodes->has_timeline = true;
    else
        reading_hash_line(nodes->reading, line);
    return ZOE_OK;
}

/* Any first lines of a file are a valid file, so a cut shows only in nodes left over. */
static zoe_status check_whole(const struct nodes *nodes) {
    unsigned root_level = entry_at(nodes, nodes->count)->level;
    for (uint32_t number = 1; number < nodes->count && !nodes->has_timeline; number++)
        if (!entry_at(nodes, number)->used && entry_at(nodes, number)->level >= root_level)
            return REFUSE(nodes->reading, nodes->reading->text.end,
                          "the last node does not contain node %" PRIu32 "; is the file cut short?",
                          number);
    return ZOE_OK;
}

static void set_root(const struct nodes *nodes) {
    struct reading *reading = nodes->reading;
    const struct entry *root = entry_at(nodes, nodes->count);
    struct patch *cells = &reading->pattern->cells;
    cells->root = root->level < LEAF_LEVEL ? leaf_of(nodes, root) : root->id;
    cells->level = MAX(root->level, MIN_PATCH_LEVEL);
    if (root->level <= LEAF_LEVEL)
        cells->root = tree_join(&reading->pattern->tree, (struct quad){{cells->root}});
    /* Golly's root is centred on x = 0, but on y = 1. */
    mpz_set_ui(reading->offset[AXIS_Y], 1);
    integer_add_scaled(reading->offset[AXIS_X], -1, root->level - 1U);
    integer_add_scaled(reading->offset[AXIS_Y], -1, root->level - 1U);
}

static zoe_status read_nodes(struct nodes *nodes, struct span text) {
    struct reading *reading = nodes->reading;
    for (struct span line; span_next_line(&text, &line);) {
        TRY(reading_check(reading, line.at));
        span_skip_indent(&line);
        line = span_trimmed(line);
        unsigned char first = span_peek(line);
        bool is_leaf = first == '.' || first == '*' || first == '$';
        if (first == '#')
            TRY(read_hash_line(nodes, line));
        if (!first || first == '#')
            continue;
        if (!is_leaf && !is_digit(first) && (is_code_fence(line) || span_starts(line, "[M2]")))
            break;
        size_t size = ((size_t)nodes->count + 2) * sizeof(struct entry);
        if (!buffer_reserve(reading->pattern->tree.ctx, &nodes->entries, size))
            return FAIL_MEMORY(reading->err);
        TRY((is_leaf ? read_leaf : read_node)(nodes, line, entry_at(nodes, nodes->count + 1)));
        nodes->count++;
    }
    if (nodes->count) {
        TRY(check_whole(nodes));
        set_root(nodes);
    }
    return ZOE_OK;
}

zoe_status macrocell_read(struct reading *reading, struct span text) {
    struct nodes nodes = {.reading = reading};
    reading->positioned = true;
    zoe_status status = read_nodes(&nodes, text);
    buffer_free(reading->pattern->tree.ctx, &nodes.entries);
    return status;
}
