#include "destination.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file's name has room for no more of a generation's number. */
#define MAX_DIGITS_IN_NAME 40
/* A shorter run is less trouble to repeat than a file that nobody asked for. */
#define SECONDS_WORTH_KEEPING 3

static const char *name_of(const struct destination *to) {
    return to->path ? to->path : "standard output";
}

/* Saved as a file, /dev/stdout would replace the one that the shell is appending to. */
bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

enum outcome destination_prepare(const struct options *options, const char *path,
                                 struct destination *out) {
    *out = (struct destination){.format = options->format};
    if (is_standard_output(path)) {
        if (out->format.gzip && isatty(STDOUT_FILENO))
            return COMPLAIN(BAD_USAGE, "gzip data is not for a terminal; redirect it");
        return DONE;
    }
    out->path = path;
    out->stem_length = strlen(path);
    zoe_error err, no_format;
    zoe_format named = {0};
    bool has_format = zoe_format_from_path(path, &named, &out->stem_length, &no_format) == ZOE_OK;
    if (zoe_check_save_path(path, &err) != ZOE_OK)
        return complain_about(path, &err);
    if (!options->given[OPTION_FORMAT] && !has_format)
        return COMPLAIN(BAD_USAGE, "%s: %s", path,
                        fnmatch("*.@(png|svg|gif)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0
                            ? "pictures are made by zoe render"
                            : no_format.message);
    out->format.kind = options->given[OPTION_FORMAT] ? options->format.kind : named.kind;
    out->format.gzip |= named.gzip;
    return DONE;
}

enum outcome destination_check_rule(const struct destination *to, const zoe_rule *rule) {
    zoe_error err;
    return zoe_format_check_rule(to->format, rule, &err) == ZOE_OK
               ? DONE
               : complain_about(name_of(to), &err);
}

static zoe_status write_to(const struct destination *to, const zoe_pattern *pattern, bool replace,
                           zoe_job *job, zoe_error *err) {
    return to->path ? zoe_pattern_save(pattern, to->path, to->format, replace, job, err)
                    : zoe_pattern_write(pattern, STDOUT_FILENO, to->format, job, err);
}

/* Tries STEM.genN.EXT, then STEM.genN-2.EXT and so on. The name that it took is left in `path`. */
static zoe_status write_beside(const struct call *call, struct destination to,
                               const char *extension, const zoe_pattern *pattern,
                               char path[PATH_MAX], zoe_error *err) {
    char *digits = required(zoe_int_text(zoe_pattern_generation(pattern)));
    bool numbered = strlen(digits) <= MAX_DIGITS_IN_NAME;
    const char *wanted = to.path;
    to.path = path;
    zoe_status status = ZOE_E_EXISTS;
    for (unsigned copy = 1; status == ZOE_E_EXISTS; copy++) {
        char suffix[16] = "";
        if (copy > 1)
            snprintf(suffix, sizeof suffix, "-%u", copy);
        snprintf(path, PATH_MAX, "%.*s.%s%s%s%s", (int)to.stem_length, wanted,
                 numbered ? "gen" : "partial", numbered ? digits : "", suffix, extension);
        if (access(path, F_OK) != 0)
            status = write_to(&to, pattern, false, call->saving, err);
    }
    free(digits);
    return status;
}

/* Any format is better than losing the run. */
static zoe_status write_macrocell_beside(const struct call *call, struct destination to,
                                         const zoe_pattern *pattern, char path[PATH_MAX],
                                         zoe_error *err) {
    to.format = (zoe_format){.kind = ZOE_FORMAT_MACROCELL};
    return write_beside(call, to, ".mc", pattern, path, err);
}

enum outcome destination_save(const struct call *call, const struct destination *to,
                              zoe_pattern *pattern, zoe_job *job) {
    if (call->options->given[OPTION_RECENTRE])
        zoe_pattern_recentre(pattern);
    zoe_error err;
    zoe_status status = write_to(to, pattern, true, job, &err);
    if (status == ZOE_OK)
        return DONE;
    enum outcome outcome = complain_about(name_of(to), &err);
    char path[PATH_MAX];
    if (status == ZOE_E_RANGE && to->path && call->options->gens &&
        zoe_job_seconds(call->work) >= SECONDS_WORTH_KEEPING &&
        write_macrocell_beside(call, *to, pattern, path, &err) == ZOE_OK)
        say("so as not to lose the run, its result is saved in %s", path);
    return outcome;
}

enum outcome destination_save_partial(const struct call *call, const struct destination *to,
                                      zoe_pattern *pattern) {
    if (call->options->given[OPTION_RECENTRE])
        zoe_pattern_recentre(pattern);
    zoe_error err;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", name_of(to));
    zoe_status status = write_to(to, pattern, false, call->saving, &err);
    if (status == ZOE_E_EXISTS)
        status = write_beside(call, *to, to->path + to->stem_length, pattern, path, &err);
    if (status == ZOE_E_RANGE && to->path)
        status = write_macrocell_beside(call, *to, pattern, path, &err);
    if (status != ZOE_OK)
        return complain_about(path, &err);
    say("that generation is saved in %s", path);
    return DONE;
}
