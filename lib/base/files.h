/* Writing a file so that it appears whole or not at all. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <limits.h>
#include <zoe/status.h>

/* A file being written under a temporary name, beside where it will go. A device or a pipe has
 * nothing to lose and cannot be replaced, so it is written directly. */
struct draft {
    int fd;
    char target[PATH_MAX];    /* with symbolic links followed */
    char temporary[PATH_MAX]; /* "" when writing directly */
};

zoe_status draft_open(struct draft *draft, const char *path, zoe_error *err);
/* Either of these ends the draft. Without `replace`, an existing file gives ZOE_E_EXISTS. */
zoe_status draft_publish(struct draft *draft, bool replace, zoe_error *err);
void draft_discard(struct draft *draft);

/* Whether a draft could be opened now. */
zoe_status draft_check(const char *path, zoe_error *err);

#endif
