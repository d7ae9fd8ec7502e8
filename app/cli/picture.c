#include "picture.h"

#include "destination.h"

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
                           picture_title(path), choices);
}

const char *picture_title(const char *path) {
    return is_standard_output(path) ? "standard output" : path;
}

enum outcome picture_check_path(const char *path, bool is_binary) {
    zoe_error err;
    if (!is_standard_output(path))
        return zoe_check_save_path(path, &err) == ZOE_OK ? DONE : complain_about(path, &err);
    return is_binary && isatty(STDOUT_FILENO)
               ? COMPLAIN(BAD_USAGE, "a picture's bytes are not for a terminal; redirect them")
               : DONE;
}

zoe_status picture_save(const char *path, zoe_file_writer *writer, void *user, bool replace,
                        zoe_error *err) {
    return is_standard_output(path) ? writer(user, STDOUT_FILENO, err)
                                    : zoe_file_save_with(path, writer, user, replace, err);
}
