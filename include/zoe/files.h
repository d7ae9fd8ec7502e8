/* Saving files so that each appears whole or not at all. */
#ifndef ZOE_FILES_H
#define ZOE_FILES_H

#include <zoe/status.h>

/* Writes a file's content to `fd`, and leaves it open. */
typedef zoe_status zoe_file_writer(void *user, int fd, zoe_error *err);

/* Unless `replace`, an existing file gives ZOE_E_EXISTS. After success the file is on the disk, and
 * has its old owner, group and permissions. After a failure it is as it was, unless the message
 * says otherwise. A stream is only written to. */
ZOE_API zoe_status zoe_file_save_with(const char *path, zoe_file_writer *writer, void *user,
                                      bool replace, zoe_error *err);
/* The same, for content that is in memory. */
ZOE_API zoe_status zoe_file_save(const char *path, const void *bytes, size_t length, bool replace,
                                 zoe_error *err);
/* Whether a file could be saved there now. Leaves nothing behind. */
ZOE_API zoe_status zoe_check_save_path(const char *path, zoe_error *err);

/* The descriptor of this process that a path such as /dev/stderr or /dev/fd/3 names, or -1. */
ZOE_API int zoe_path_descriptor(const char *path);
/* Whether the path names a device, a pipe, or a descriptor of any process. */
ZOE_API bool zoe_path_is_stream(const char *path);

/* Claims the path, which need not exist, until the caller closes *out. Gives ZOE_E_EXISTS if it is
 * claimed already on this machine. *out is -1 where the file system has no locks. */
ZOE_API zoe_status zoe_path_lock(const char *path, int *out, zoe_error *err);

#endif
