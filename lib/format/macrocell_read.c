/* Reading macrocell: a quadtree, one distinct node a line, children first and the root last. */
#include "format/embedded.h"
#include "format/formats.h"

#include <inttypes.h>

/* The level of the format's own leaves, which have two states. */
#define BYTE_LEVEL 3
/* The highest at which any states fit in an entry. */
#define NIBBLE_LEVEL 2

/* A node of the file. Those below the size of a leaf of ours stay as they are until needed. */
struct entry {
    union {
        uint64_t cells;              /* of a leaf of the file: a byte for each row */
        uint16_t planes[MAX_PLANES]; /* up to NIBBLE_LEVEL: four bits for each row */
        uint32_t children[4];        /* between */
        node_id id;                  /* from LEAF_LEVEL */
    };
    uint16_t level;
    bool is_leaf, used;
};

struct nodes {
    struct reading *reading;
    struct buffer entries; /* numbered from 1, as in the file; 0 is empty space */
    uint32_t count;
    bool last_row_is_open;
    int64_t frames_due; /* of a timeline, whose frames are further roots */
};

static struct entry *entry_at(const struct nodes *nodes, size_t number) {
    return (struct entry *)nodes->entries.data + number;
}

static zoe_status read_leaf(const struct nodes *nodes, struct span line, struct entry *out) {
    *out = (struct entry){.level = BYTE_LEVEL, .is_leaf = true};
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

static unsigned planes_of(const struct nodes *nodes) {
    return tree_planes(&nodes->reading->pattern->tree);
}

/* For an entry up to LEAF_LEVEL. */
static void paint(const struct nodes *nodes, const struct entry *entry, unsigned x, unsigned y,
                  struct bitmap *planes) {
    if (entry->is_leaf) {
        for (unsigned row = 0; row < 8; row++)
            bitmap_add_row(planes, y + row, (uint32_t)(entry->cells >> 8 * row & 0xff) << x);
    } else if (entry->level > NIBBLE_LEVEL) {
        unsigned half = 1U << (entry->level - 1);
        for (unsigned i = 0; i < 4; i++)
            if (entry->children[i])
                paint(nodes, entry_at(nodes, entry->children[i]), x + i % 2 * half,
                      y + i / 2 * half, planes);
    } else {
        for (unsigned plane = 0; plane < planes_of(nodes); plane++)
            for (unsigned row = 0; row < 4; row++)
                bitmap_add_row(planes + plane, y + row,
                               (uint32_t)(entry->planes[plane] >> 4 * row & 0xf) << x);
    }
}

static node_id leaf_of(const struct nodes *nodes, const struct entry *entry) {
    struct bitmap planes[MAX_PLANES];
    memset(planes, 0, planes_of(nodes) * sizeof *planes);
    paint(nodes, entry, 0, 0, planes);
    return tree_leaf(&nodes->reading->pattern->tree, planes);
}

/* At level 1, the children are the states of four cells. */
static void assemble(const struct nodes *nodes, struct entry *entry) {
    if (entry->level <= NIBBLE_LEVEL) {
        uint16_t planes[MAX_PLANES] = {0};
        for (unsigned i = 0; i < 4; i++) {
            uint32_t child = entry->children[i];
            for (unsigned plane = 0; plane < planes_of(nodes); plane++)
                planes[plane] |=
                    (uint16_t)((entry->level == 1 ? child >> plane & 1
                                                  : entry_at(nodes, child)->planes[plane])
                               << (i / 2 * 4 + i % 2) * entry->level);
        }
        memcpy(entry->planes, planes, sizeof planes);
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
        return reading_check_state(reading, at, child);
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

/* "#FRAMES count start step" comes before the nodes, and "#FRAME index node" after that node. */
static zoe_status read_timeline(struct nodes *nodes, struct span line) {
    struct span rest = line;
    span_skip(&rest, "#FRAME");
    if (span_skip(&rest, "S") && span_number(&rest, &nodes->frames_due) == NUMBER_OK &&
        nodes->frames_due >= 0)
        return ZOE_OK;
    int64_t index = 0, root = 0;
    if (span_number(&rest, &index) != NUMBER_OK || span_number(&rest, &root) != NUMBER_OK ||
        root < 0 || root > nodes->count)
        return REFUSE(nodes->reading, line.at, "\"%.*s\" gives no earlier node as a frame",
                      QUOTE(line));
    if (root)
        entry_at(nodes, (size_t)root)->used = true;
    nodes->frames_due -= nodes->frames_due > 0;
    return ZOE_OK;
}

static zoe_status read_hash_line(struct nodes *nodes, struct span line) {
    if (skip_rule_mark(&line)) {
        unsigned planes = planes_of(nodes);
        TRY(reading_rule(nodes->reading, line));
        return nodes->count && (planes > 1 || planes_of(nodes) > 1)
                   ? REFUSE(nodes->reading, line.at, "the rule must come before the nodes")
                   : ZOE_OK;
    }
    struct span rest = line;
    if (span_skip(&rest, "#G") && (span_skip_blank(&rest) || is_digit(span_peek(rest))))
        return reading_generation(nodes->reading, rest);
    if (span_starts(line, "#FRAME ") || span_starts(line, "#FRAMES "))
        return read_timeline(nodes, line);
    if (!span_starts(line, RULE_COMMENT))
        reading_hash_line(nodes->reading, line);
    return ZOE_OK;
}

/* Any first lines of a file are a valid file, so a cut shows only in what is left over or due. */
static zoe_status check_whole(const struct nodes *nodes) {
    const char *end = nodes->reading->text.end;
    if (nodes->frames_due)
        return REFUSE(nodes->reading, end, "the timeline lacks frames; is the file cut short?");
    if (nodes->last_row_is_open)
        return REFUSE(nodes->reading, end, "the last leaf has no final $; is the file cut short?");
    for (uint32_t number = 1; number < nodes->count; number++)
        if (!entry_at(nodes, number)->used)
            return REFUSE(nodes->reading, end,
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
    for (struct span line;;) {
        TRY(reading_next_line(reading, &text, &line));
        if (!line.at)
            break;
        span_skip_indent(&line);
        line = span_trimmed(line);
        unsigned char first = span_peek(line);
        bool is_leaf = first == '.' || first == '*' || first == '$';
        if (first == '#')
            TRY(read_hash_line(nodes, line));
        if (!first || first == '#')
            continue;
        if (!is_leaf && !is_digit(first) &&
            (is_code_fence(line) || span_starts(line, "[M2]") || starts_rule(line))) {
            text.at = line.at;
            break;
        }
        size_t size = ((size_t)nodes->count + 2) * sizeof(struct entry);
        if (!buffer_reserve(reading->pattern->tree.ctx, &nodes->entries, size))
            return FAIL_MEMORY(reading->err);
        TRY((is_leaf ? read_leaf : read_node)(nodes, line, entry_at(nodes, nodes->count + 1)));
        nodes->count++;
        nodes->last_row_is_open = is_leaf && line.end == reading->text.end && line.end[-1] != '$';
    }
    TRY(check_whole(nodes));
    if (nodes->count)
        set_root(nodes);
    return text_skip_rest(reading, text);
}

zoe_status macrocell_read(struct reading *reading, struct span text) {
    struct nodes nodes = {.reading = reading};
    reading->positioned = true;
    zoe_status status = read_nodes(&nodes, text);
    buffer_free(reading->pattern->tree.ctx, &nodes.entries);
    return status;
}
