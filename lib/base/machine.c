#include "base/machine.h"

#include "base/common.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

const char *instruction_set_name(enum instruction_set set) {
    static const char *const names[ISA_COUNT] = {"baseline", "avx2", "avx512", "neon"};
    return names[set];
}

bool machine_supports(enum instruction_set set) {
#if defined(__x86_64__)
    return set == ISA_BASELINE || (set == ISA_AVX2 && __builtin_cpu_supports("avx2")) ||
           (set == ISA_AVX512 && __builtin_cpu_supports("avx512bw"));
#elif defined(__aarch64__)
    return set == ISA_BASELINE || set == ISA_NEON;
#else
    return set == ISA_BASELINE;
#endif
}

/* A limit file holds an amount, an amount and the period that it is spread over, or "max". */
static double read_limit(const char *path) {
    char text[64] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    double amount = strtod(text, &rest), period = strtod(rest, NULL);
    return amount <= 0 ? INFINITY : amount / MAX(period, 1);
}

/* The tightest setting of `file` in this process's cgroup and those above it. `controller` is ""
 * for cgroup v2, or the name of a v1 hierarchy. */
static double cgroup_limit(const char *controller, const char *file) {
    double limit = INFINITY;
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return limit;
    char marker[32], line[PATH_MAX], path[PATH_MAX + 128];
    size_t marker_length = (size_t)snprintf(marker, sizeof marker, ":%s:", controller);
    while (fgets(line, sizeof line, groups)) {
        char *group = strstr(line, marker);
        if (!group)
            continue;
        group += marker_length;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            snprintf(path, sizeof path, "/sys/fs/cgroup/%s%s/%s", controller, group, file);
            limit = fmin(limit, read_limit(path));
        }
    }
    fclose(groups);
    return limit;
}

unsigned machine_cores(void) {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    return (unsigned)ceil(fmin(cores, cgroup_limit("", "cpu.max")));
}

static double resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) ? INFINITY : (double)limit.rlim_cur;
}

/* These limits also count libraries and threads' stacks, and nothing spills over into swap. So some
 * is kept back, without which a run that the limit has stopped could not be saved. */
static double usable_by_process(void) {
    const double libraries = 16 << 20, stack = 8 << 20;
    double limit = fmin(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA));
    if (limit >= (double)RLIM_INFINITY)
        return INFINITY;
    return fmax(limit - libraries - stack * machine_cores(), limit / 4) * 2 / 3;
}

size_t machine_memory(void) {
    double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double cgroup =
        fmin(cgroup_limit("", "memory.max"), cgroup_limit("memory", "memory.limit_in_bytes"));
    return (size_t)fmin(physical, fmin(cgroup, usable_by_process()));
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
