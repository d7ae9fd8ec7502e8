/* Lists to choose from: the library of patterns, a folder's files, and rules and grids. */
#ifndef VIEWER_MENU_H
#define VIEWER_MENU_H

#include "ui/widgets.h"

#include <zoe/zoe.h>

struct entry {
    char *label, *detail;
    char *value; /* a PATTERN argument, a folder or a rule; NULL for an empty board */
    const zoe_builtin *builtin;
};

/* All zeros is an empty one. */
struct menu {
    struct entry *entries;
    struct ui_item *items; /* the same, for a list */
    size_t count, capacity;
};

void menu_clear(struct menu *menu);
void menu_add(struct menu *menu, const char *label, const char *detail, const char *value);

/* Edits that were left unsaved, the built-in patterns, and Golly's collection if it is in one of
 * XDG_DATA_DIRS. */
void menu_add_library(struct menu *menu);
/* Folders first, and no hidden files. False, with errno set, if it cannot be read. */
bool menu_add_folder(struct menu *menu, const char *folder);
void menu_add_rules(struct menu *menu);

bool is_folder(const char *path);

#endif
