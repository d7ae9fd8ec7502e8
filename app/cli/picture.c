#include "picture.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum outcome picture_take_theme(const char *text, const zoe_theme **out) {
    if (!text)
        return DONE;
    for (size_t i = 0; (*out = zoe_theme_at(i)); i++)
        if (strcasecmp(text, (*out)->name) == 0)
            return DONE;
    return COMPLAIN(BAD_USAGE, "--theme: \"%.40s\" is not %s", text,
                    (struct option_form)THEME_OPTION.help);
}

static uint32_t take_side(const char **text) {
    size_t digits = strspn(*text, "0123456789");
    unsigned long side = digits ? strtoul(*text, NULL, 10) : 0;
    *text += digits;
    return side <= ZOE_MAX_IMAGE_SIDE ? (uint32_t)side : 0;
}

enum outcome picture_take_size(const char *text, uint32_t *width, uint32_t *height) {
    if (!text)
        return DONE;
    const char *rest = text;
    *width = *height = take_side(&rest);
    if (*rest == 'x' || *rest == 'X') {
        rest++;
        *height = take_side(&rest);
    }
    return *width && *height && !*rest
               ? DONE
               : COMPLAIN(BAD_USAGE, "--size: \"%.40s\" is not like 800x600, with sides up to %d",
                          text, ZOE_MAX_IMAGE_SIDE);
}

enum outcome picture_choose_format(const char *path, const char *name, const char *const *formats,
                                   const char *choices, int *out) {
    const char *dot = strrchr(path, '.'), *wanted = name ? name : dot ? dot + 1 : "";
    for (*out = 0; formats[*out]; ++*out)
        if (strcasecmp(wanted, formats[*out]) == 0)
            return DONE;
    return name ? COMPLAIN(BAD_USAGE, "--format: \"%.40s\" is not %s", name, choices)
                : COMPLAIN(BAD_USAGE,
                           "%s: the format must be %s; give it by the extension or by --format",
                           output_title(path), choices);
}

enum outcome picture_check_path(const char *path, bool is_binary) {
    if (is_gzip_name(path))
        return COMPLAIN(BAD_USAGE, "%s: pictures are not gzipped; pipe -o - to gzip", path);
    if (is_binary && is_standard_output(path) && isatty(STDOUT_FILENO))
        return COMPLAIN(BAD_USAGE, "a picture's bytes are not for a terminal; redirect them");
    return output_check(path);
}

enum outcome picture_save(const struct call *call, const char *path, zoe_file_writer *writer,
                          void *user, const zoe_int *reached) {
    zoe_error err;
    zoe_status status = output_save(call, path, writer, user, !reached, &err);
    if (status == ZOE_OK)
        return DONE;
    enum outcome outcome = status == ZOE_E_EXISTS ? DONE : complain_about(output_title(path), &err);
    size_t stem_length = stem_length_of(path);
    if (status == ZOE_E_EXISTS ||
        (status == ZOE_E_IO && call->options->gens && output_is_worth_keeping(call, path, status)))
        output_rescue(&(struct spare_file){"the picture", path, stem_length, path + stem_length,
                                           reached, reached != NULL, writer, user});
    return outcome;
}
