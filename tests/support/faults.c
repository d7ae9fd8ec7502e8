#include "faults.h"

#include <errno.h>
#include <fcntl.h>
#include <gmp.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static _Atomic enum fault planned;
static atomic_long calls_left;
static bool leaves_a_sign;
static const char *only_file = "";

/* GMP allocates far too often to fail each call in turn. So its calls are not counted, and fail
 * only once all do. */
static _Thread_local bool is_in_gmp;
static void *(*gmp_allocate)(size_t size);
static void *(*gmp_reallocate)(void *old, size_t old_size, size_t size);

static void *allocate_for_gmp(size_t size) {
    is_in_gmp = true;
    void *block = gmp_allocate(size);
    is_in_gmp = false;
    return block;
}

static void *reallocate_for_gmp(void *old, size_t old_size, size_t size) {
    is_in_gmp = true;
    void *block = gmp_reallocate(old, old_size, size);
    is_in_gmp = false;
    return block;
}

void fault_plan(enum fault kind, long spared) {
    if (!gmp_allocate) {
        void (*release)(void *block, size_t size) = NULL;
        mp_get_memory_functions(&gmp_allocate, &gmp_reallocate, &release);
        mp_set_memory_functions(allocate_for_gmp, reallocate_for_gmp, release);
    }
    calls_left = spared;
    planned = kind;
}

bool fault_struck(void) {
    planned = NO_FAULT;
    return calls_left < 0;
}

__attribute__((constructor)) static void plan_from_environment(void) {
    char *plan = getenv("ZOE_FAULT");
    if (!plan)
        return;
    enum fault kind = (enum fault)strtol(plan, &plan, 10);
    fault_plan(kind, strtol(plan, &plan, 10));
    only_file = plan + strspn(plan, " ");
    leaves_a_sign = true;
}

static bool strikes(enum fault kind, int cause) {
    if (planned != kind)
        return false;
    long left = calls_left--;
    if (left == 0 && leaves_a_sign)
        close(creat("fault-struck", S_IRUSR | S_IWUSR));
    if (left > 0 || (left < 0 && kind == FAULT_ONE_ALLOCATION))
        return false;
    errno = cause;
    return true;
}

static bool no_memory(void) {
    if (is_in_gmp)
        return planned == FAULT_ALL_ALLOCATIONS && calls_left < 0;
    return strikes(FAULT_ONE_ALLOCATION, ENOMEM) || strikes(FAULT_ALL_ALLOCATIONS, ENOMEM);
}

static bool fails_saving(bool needs_room) {
    if (strikes(FAULT_KILL, 0))
        raise(SIGKILL);
    return needs_room && strikes(FAULT_FULL_DISK, ENOSPC);
}

static bool fails_sync(int fd) {
    struct stat about;
    return !*only_file && fails_saving(fstat(fd, &about) == 0 && !S_ISDIR(about.st_mode));
}

static bool fails_rename(const char *to) {
    return (!*only_file || strcmp(basename(to), only_file) == 0) && fails_saving(true);
}

/* The linker's --wrap gives these names. tests/CMakeLists.txt finds each WRAP below. */
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, bugprone-macro-parentheses)
#define WRAP(name, type, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters { return (fails) ? (failure) : __real_##name arguments; }

WRAP(malloc, void *, (size_t size), (size), no_memory(), NULL)
WRAP(calloc, void *, (size_t count, size_t size), (count, size), no_memory(), NULL)
WRAP(realloc, void *, (void *old, size_t size), (old, size), no_memory(), NULL)
WRAP(reallocarray, void *, (void *old, size_t count, size_t size), (old, count, size), no_memory(),
     NULL)
WRAP(aligned_alloc, void *, (size_t unit, size_t size), (unit, size), no_memory(), NULL)
WRAP(strdup, char *, (const char *text), (text), no_memory(), NULL)
WRAP(strndup, char *, (const char *text, size_t most), (text, most), no_memory(), NULL)
WRAP(vasprintf, int, (char **out, const char *format, va_list list), (out, format, list),
     no_memory(), -1)
WRAP(open_memstream, FILE *, (char **text, size_t *size), (text, size), no_memory(), NULL)
WRAP(memfd_create, int, (const char *name, unsigned flags), (name, flags), no_memory(), -1)
WRAP(mmap, void *, (void *at, size_t size, int access, int flags, int fd, off_t offset),
     (at, size, access, flags, fd, offset), no_memory(), MAP_FAILED)
WRAP(mremap, void *, (void *at, size_t old, size_t size, int flags), (at, old, size, flags),
     no_memory(), MAP_FAILED)
WRAP(pthread_create, int,
     (pthread_t * out, const pthread_attr_t *how, void *(*start)(void *), void *user),
     (out, how, start, user), no_memory(), EAGAIN)
WRAP(fsync, int, (int fd), (fd), fails_sync(fd), -1)
WRAP(rename, int, (const char *from, const char *to), (from, to), fails_rename(to), -1)
WRAP(renameat2, int, (int here, const char *from, int there, const char *to, unsigned flags),
     (here, from, there, to, flags), fails_rename(to), -1)

int __wrap_asprintf(char **out, const char *format, ...);
int __wrap_asprintf(char **out, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int length = __wrap_vasprintf(out, format, list);
    va_end(list);
    return length;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, bugprone-macro-parentheses)
