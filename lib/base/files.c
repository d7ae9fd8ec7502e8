#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zoe/files.h>

#define MAX_LINKS 40
#define PERMISSION_BITS 0777

/* A file being written under a temporary name, beside where it will go. A device or a pipe has
 * nothing to lose and cannot be replaced, so it is written directly. */
struct draft {
    int fd;
    char target[PATH_MAX];    /* with symbolic links followed */
    char temporary[PATH_MAX]; /* "" when writing directly */
};

static zoe_status refuse(int cause, zoe_error *err) {
    if (cause == EINTR) /* while waiting for a pipe's reader */
        return FAIL(err, ZOE_STOPPED, "interrupted");
    return FAIL(err, cause == EEXIST ? ZOE_E_EXISTS : ZOE_E_IO, "%s", strerror(cause));
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static zoe_status follow_links(const char *path, char target[PATH_MAX], zoe_error *err) {
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return refuse(ENAMETOOLONG, err);
    char link[PATH_MAX];
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return ZOE_OK;
        int kept = *link == '/' ? 0 : folder_length(target);
        if (snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)length, link) >=
            PATH_MAX - kept)
            return refuse(ENAMETOOLONG, err);
    }
    return refuse(ELOOP, err);
}

/* Fills in `about`, whose mode is 0 if there is no such file. */
static zoe_status examine(const char *path, struct stat *about, zoe_error *err) {
    if (stat(path, about)) {
        about->st_mode = 0;
        return errno == ENOENT && *path ? ZOE_OK : refuse(errno, err);
    }
    if (S_ISDIR(about->st_mode))
        return refuse(EISDIR, err);
    /* Renaming would get round a file's being read-only. */
    return access(path, W_OK) ? refuse(errno, err) : ZOE_OK;
}

static bool is_special(const struct stat *about) {
    return about->st_mode && !S_ISREG(about->st_mode);
}

static zoe_status draft_open(struct draft *draft, const char *path, zoe_error *err) {
    struct stat old;
    TRY(examine(path, &old, err));
    *draft->temporary = '\0';
    if (is_special(&old)) {
        draft->fd = open(path, O_WRONLY | O_CLOEXEC);
        return draft->fd < 0 ? refuse(errno, err) : ZOE_OK;
    }
    TRY(follow_links(path, draft->target, err));
    /* Not mkstemp, since a new file should get the permissions that the umask gives. */
    mode_t mode = old.st_mode ? old.st_mode & PERMISSION_BITS : DEFFILEMODE;
    draft->fd = -1;
    for (unsigned attempt = 0; draft->fd < 0; attempt++) {
        if (snprintf(draft->temporary, PATH_MAX, "%.*s.zoe-%d-%u.part",
                     folder_length(draft->target), draft->target, getpid(), attempt) >= PATH_MAX)
            return refuse(ENAMETOOLONG, err);
        draft->fd = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (draft->fd < 0 && errno != EEXIST)
            return refuse(errno, err);
    }
    /* Only root can keep another user's ownership, and some file systems have none. */
    if (old.st_mode) {
        (void)!fchown(draft->fd, old.st_uid, old.st_gid);
        fchmod(draft->fd, mode);
    }
    return ZOE_OK;
}

static void draft_discard(struct draft *draft) {
    close(draft->fd);
    if (*draft->temporary)
        unlink(draft->temporary);
}

static int rename_unless_taken(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return 0;
    /* NFS, for one, has no such rename. */
    return errno != EINVAL || link(from, to) ? -1 : unlink(from);
}

static zoe_status draft_publish(struct draft *draft, bool replace, zoe_error *err) {
    if (!*draft->temporary)
        return close(draft->fd) ? refuse(errno, err) : ZOE_OK;
    if (fsync(draft->fd) ||
        (replace ? rename : rename_unless_taken)(draft->temporary, draft->target)) {
        int cause = errno;
        draft_discard(draft);
        return refuse(cause, err);
    }
    close(draft->fd);
    return ZOE_OK;
}

zoe_status zoe_file_save_with(const char *path, zoe_file_writer *writer, void *user, bool replace,
                              zoe_error *err) {
    struct draft draft;
    TRY(draft_open(&draft, path, err));
    zoe_status status = writer(user, draft.fd, err);
    if (status == ZOE_OK)
        return draft_publish(&draft, replace, err);
    draft_discard(&draft);
    return status;
}

struct content {
    const char *bytes;
    size_t length;
};

static zoe_status write_content(void *user, int fd, zoe_error *err) {
    const struct content *content = user;
    for (size_t done = 0; done < content->length;) {
        ssize_t written = write(fd, content->bytes + done, content->length - done);
        if (written < 0)
            return refuse(errno, err);
        done += (size_t)written;
    }
    return ZOE_OK;
}

zoe_status zoe_file_save(const char *path, const void *bytes, size_t length, bool replace,
                         zoe_error *err) {
    return zoe_file_save_with(path, write_content, &(struct content){bytes, length}, replace, err);
}

zoe_status zoe_check_save_path(const char *path, zoe_error *err) {
    struct stat about;
    TRY(examine(path, &about, err));
    if (is_special(&about)) /* opening a pipe would wait for its reader, and closing would end it */
        return ZOE_OK;
    struct draft draft;
    TRY(draft_open(&draft, path, err));
    draft_discard(&draft);
    return ZOE_OK;
}
