/* From bytes to a pattern: the content decides which reader gets them. */
#include "format/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define READ_BYTES ((size_t)16 << 20)

static zoe_status check_is_text(const char *bytes, size_t length, zoe_error *err) {
    return memchr(bytes, '\0', length)
               ? FAIL_AT(err, ZOE_E_SYNTAX, 1,
                         "not a pattern: this is binary data or UTF-16, not ASCII or UTF-8 text")
               : ZOE_OK;
}

static bool is_remark(struct span line) {
    return span_is_empty(line) || *line.at == '!' || is_code_fence(line) ||
           (*line.at == '#' && !(picture_is_row(line) && span_has(line, ".")));
}

/* For a file without any format's header. `first` is its first line that is no remark. */
static zoe_status read_headerless(struct reading *reading, struct span first, bool has_blocks) {
    if (!first.at)
        return span_is_empty(reading->text) ? FAIL(reading->err, ZOE_E_SYNTAX, "the file is empty")
                                            : picture_read(reading);
    if (apgcode_starts(first))
        return span_only((struct span){first.end, reading->text.end}, " \t\r\n")
                   ? apgcode_read(reading, first)
                   : REFUSE(reading, first.at,
                            "a file holds one apgcode; give several as arguments");
    if (life_is_coordinates(first) || (has_blocks && picture_is_row(first)))
        return life_read(reading, reading->text);
    if (picture_is_row(first))
        return picture_read(reading);
    if (rle_is_bare_data(first))
        return rle_read(reading, first.at);
    return REFUSE(reading, first.at,
                  "not a pattern: \"%.*s\" starts no RLE, macrocell, .cells or Life 1.0x file",
                  QUOTE(first));
}

/* Whether a line could be the start of RLE that was wrapped before its first $. */
static bool is_runs(struct span line) {
    line = span_trimmed(line);
    bool counted = span_has(line, "0123456789") && span_has(line, "bo") && !span_has(line, " ");
    return span_only(line, counted ? "0123456789bo.Axyz" : "0123456789bo.A ");
}

/* A file that has lost its line ends would otherwise pass for an empty pattern. */
static zoe_status check_line_ends(const struct reading *reading, struct span header,
                                  struct span rest, const char *signs) {
    struct span after_mark = header;
    span_next_word(&after_mark);
    if (*header.at == '#')
        span_next_word(&after_mark); /* the version */
    if (!span_has(after_mark, signs))
        return ZOE_OK;
    for (struct span line; span_next_line(&rest, &line);)
        if (!span_is_empty(span_trimmed(line)) && !is_code_fence(line))
            return ZOE_OK;
    return REFUSE(reading, header.at,
                  "\"%.*s\" is all on one line, but the format needs its line ends", QUOTE(header));
}

static zoe_status read_any_format(struct reading *reading, const void *source) {
    (void)source;
    struct span text = reading->text, line, first = {0};
    const char *runs = NULL; /* the start of the lines just before, if they could be RLE */
    bool has_blocks = false;
    while (span_next_line(&text, &line)) {
        TRY(reading_check(reading, line.at));
        span_skip_indent(&line);
        span_skip(&line, "[code]");
        if (span_starts(line, "[M2]")) {
            TRY(check_line_ends(reading, line, text, "#$"));
            return macrocell_read(reading, text);
        }
        if (span_starts(line, "#Life 1.0")) {
            TRY(check_line_ends(reading, line, text, "#*0123456789"));
            return life_read(reading, text);
        }
        if (span_starts(line, "#MCell"))
            return FAIL_AT(reading->err, ZOE_E_UNSUPPORTED, reading_line(reading, line.at),
                           "MCell files are not supported");
        has_blocks = has_blocks || span_starts(line, "#P ");
        if (is_remark(line))
            continue;
        const char *header = rle_find_header(line);
        if (header)
            return rle_read(reading, header);
        first = first.at ? first : line;
        if (rle_is_bare_data(line) && span_has(line, "$!"))
            return rle_read(reading, runs ? runs : line.at);
        runs = !is_runs(line) ? NULL : runs ? runs : line.at;
    }
    return read_headerless(reading, first, has_blocks);
}

zoe_status zoe_pattern_parse(zoe_context *ctx, const char *text, size_t length,
                             const zoe_read_options *options, zoe_job *job, zoe_pattern **out,
                             zoe_error *err) {
    TRY(check_is_text(text, length, err));
    struct span all = {text, text + length};
    span_skip(&all, "\ufeff");
    /* MS-DOS ended text files with Ctrl-Z, and many old patterns date from then. */
    all.end -= !span_is_empty(all) && all.end[-1] == '\x1a';
    return read_with(read_any_format, NULL, ctx, all, options, job, out, err);
}

static zoe_status refuse_size(zoe_error *err) {
    return FAIL(err, ZOE_E_RANGE, "the file is past the limit of %" PRIu64 " bytes",
                ZOE_MAX_FILE_BYTES);
}

static zoe_status read_stream(zoe_context *ctx, gzFile file, size_t expected, struct text *text,
                              zoe_job *job, zoe_error *err) {
    for (int got = 1; got > 0;) {
        TRY(zoe_job_check(job, err));
        if (MAX(text->length, expected) > ZOE_MAX_FILE_BYTES)
            return refuse_size(err);
        if (!buffer_reserve(ctx, &text->bytes, MAX(text->length, expected) + 4096))
            return FAIL_MEMORY(err);
        char *end = (char *)text->bytes.data + text->length;
        got = gzread(file, end, (unsigned)MIN(text->bytes.size - text->length, READ_BYTES));
        TRY(check_is_text(end, (size_t)MAX(got, 0), err));
        text->length += (size_t)MAX(got, 0);
    }
    int cause = errno, code = Z_OK;
    gzerror(file, &code);
    TRY(zoe_job_check(job, err)); /* a signal that stops the job also breaks off a read */
    if (code == Z_ERRNO)
        return FAIL(err, ZOE_E_IO, "%s", strerror(cause));
    if (code == Z_MEM_ERROR)
        return FAIL_MEMORY(err);
    return code == Z_OK ? ZOE_OK
                        : FAIL(err, ZOE_E_SYNTAX, "the gzip data is %s",
                               code == Z_BUF_ERROR ? "cut short" : "damaged");
}

zoe_status zoe_pattern_read(zoe_context *ctx, int fd, const zoe_read_options *options, zoe_job *job,
                            zoe_pattern **out, zoe_error *err) {
    struct stat about;
    int copy = fstat(fd, &about) ? -1 : dup(fd);
    if (copy < 0)
        return FAIL(err, ZOE_E_IO, "%s", strerror(errno));
    gzFile file = gzdopen(copy, "rb"); /* which passes plain text through */
    if (!file) {
        close(copy);
        return FAIL_MEMORY(err);
    }
    struct text text = {0};
    size_t expected = S_ISREG(about.st_mode) ? (size_t)about.st_size : 0;
    zoe_status status = read_stream(ctx, file, expected, &text, job, err);
    gzclose(file);
    if (status == ZOE_OK)
        status = zoe_pattern_parse(ctx, text_string(&text), text.length, options, job, out, err);
    buffer_free(ctx, &text.bytes);
    return status;
}
