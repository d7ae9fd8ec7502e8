/* Saving files so that each appears whole or not at all. */
#ifndef ZOE_FILES_H
#define ZOE_FILES_H

#include <zoe/status.h>

/* Writes a file's content to `fd`, and leaves it open. */
typedef zoe_status zoe_file_writer(void *user, int fd, zoe_error *err);

/* Unless `replace`, an existing file gives ZOE_E_EXISTS. After any failure it is as it was. */
ZOE_API zoe_status zoe_file_save_with(const char *path, zoe_file_writer *writer, void *user,
                                      bool replace, zoe_error *err);
/* The same, for content that is in memory. */
ZOE_API zoe_status zoe_file_save(const char *path, const void *bytes, size_t length, bool replace,
                                 zoe_error *err);
/* Whether a file could be saved there now. Leaves nothing behind. */
ZOE_API zoe_status zoe_check_save_path(const char *path, zoe_error *err);

#endif
