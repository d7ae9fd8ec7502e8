#include "destination.h"

#include "output.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

enum outcome destination_prepare(const struct options *options, const char *path,
                                 struct destination *out) {
    *out = (struct destination){path, options->format, strlen(path)};
    PROCEED(output_check(path));
    if (is_standard_output(path))
        return out->format.gzip && isatty(STDOUT_FILENO)
                   ? COMPLAIN(BAD_USAGE, "gzip data is not for a terminal; redirect it")
                   : DONE;
    zoe_error no_format;
    zoe_format named = {ZOE_FORMAT_RLE};
    bool has_format = zoe_format_from_path(path, &named, &out->stem_length, &no_format) == ZOE_OK;
    if (!options->given[OPTION_FORMAT] && !has_format && zoe_path_descriptor(path) < 0)
        return COMPLAIN(BAD_USAGE, "%s: %s", path,
                        fnmatch("*.@(png|svg|gif)", path, FNM_EXTMATCH | FNM_CASEFOLD) == 0
                            ? "pictures are made by zoe render"
                            : no_format.message);
    out->format.kind = options->given[OPTION_FORMAT] ? options->format.kind : named.kind;
    out->format.gzip |= is_gzip_name(path);
    return DONE;
}

enum outcome destination_check_rule(const struct destination *to, const zoe_rule *rule) {
    zoe_error err;
    return zoe_format_check_rule(to->format, rule, &err) == ZOE_OK
               ? DONE
               : complain_about(output_title(to->path), &err);
}

struct saving {
    const zoe_pattern *pattern;
    zoe_format format;
    zoe_job *job;
};

static zoe_status write_pattern(void *user, int fd, zoe_error *err) {
    const struct saving *saving = user;
    return zoe_pattern_write(saving->pattern, fd, saving->format, saving->job, err);
}

/* `cause` is why the destination did not take it. Any format is better than losing the run. */
static zoe_status save_spare(const struct destination *to, struct saving saving, bool is_partial,
                             zoe_status cause, zoe_error *err) {
    struct spare_file spare = {.title = is_partial ? "that generation" : "the result",
                               .wanted = to->path,
                               .stem_length = to->stem_length,
                               .extension = to->path + to->stem_length,
                               .generation = zoe_pattern_generation(saving.pattern),
                               .is_partial = is_partial,
                               .writer = write_pattern,
                               .user = &saving};
    if (cause != ZOE_E_RANGE && !is_stream(to->path)) {
        zoe_status status = output_save_spare(&spare, err);
        if (status != ZOE_E_RANGE)
            return status;
    }
    saving.format = (zoe_format){.kind = ZOE_FORMAT_MACROCELL};
    spare.extension = ".mc";
    return output_save_spare(&spare, err);
}

enum outcome destination_save(const struct call *call, const struct destination *to,
                              zoe_pattern *pattern, enum result_kind kind) {
    if (call->options->given[OPTION_RECENTRE])
        zoe_pattern_recentre(pattern);
    struct saving saving = {pattern, to->format, kind == COPY ? call->work : call->saving};
    bool is_partial = kind == PARTIAL_RUN;
    zoe_error err;
    zoe_status status = output_save(call, to->path, write_pattern, &saving, !is_partial, &err);
    if (status == ZOE_E_MEMORY && kind != COPY) {
        zoe_context_set_max_memory(call->ctx, SIZE_MAX);
        if (!is_stream(to->path))
            status = output_save(call, to->path, write_pattern, &saving, !is_partial, &err);
    }
    if (status == ZOE_OK && is_partial)
        say("that generation is saved in %s", output_title(to->path));
    if (status == ZOE_OK)
        return DONE;
    /* A partial result has no claim to the name, or to the format. */
    bool is_expected =
        is_partial && (status == ZOE_E_EXISTS || (status == ZOE_E_RANGE && !is_stream(to->path)));
    enum outcome outcome = is_expected ? DONE : complain_about(output_title(to->path), &err);
    if (kind == COPY || !(is_expected || output_is_worth_keeping(call, to->path, status)) ||
        save_spare(to, saving, is_partial, status, &err) == ZOE_OK)
        return outcome;
    enum outcome spared = complain_about(SPARE_TITLE, &err);
    return is_expected ? spared : outcome;
}

void destination_rescue(const struct call *call, const char *picture, const zoe_pattern *pattern) {
    struct saving saving = {pattern, {ZOE_FORMAT_MACROCELL}, call->saving};
    output_rescue(&(struct spare_file){.title = "the generation that it reached",
                                       .wanted = picture,
                                       .stem_length = stem_length_of(picture),
                                       .extension = ".mc",
                                       .generation = zoe_pattern_generation(pattern),
                                       .writer = write_pattern,
                                       .user = &saving});
}
