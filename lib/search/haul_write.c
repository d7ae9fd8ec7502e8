/* A haul of soups 0 to N - 1 of one root is just as apgsearch writes it. docs/search.md has the
 * lines that are added for anything else. */
#include "search/digest.h"
#include "search/haul.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <zoe/files.h>

/* A soup of any root but the haul's first is NUMBER@ROOT, with %XX for what would end the word. */
static void print_soup(const zoe_haul *haul, uint64_t number, const char *root, FILE *to) {
    fprintf(to, "%" PRIu64, number);
    if (root == haul_roots(haul)->name)
        return;
    fputc('@', to);
    for (const unsigned char *c = (const unsigned char *)root; *c; c++)
        fprintf(to, *c > ' ' && *c <= '~' && *c != '%' ? "%c" : "%%%02X", *c);
}

static void print_extra_lines(const zoe_haul *haul, FILE *to) {
    const zoe_soup_range *ranges = haul_ranges(haul);
    bool is_plain = haul->range_count == 1 && !ranges->first && haul->root_count == 1 &&
                    !haul_awaits_shards(haul, haul_roots(haul));
    for (size_t i = 0; i < haul->range_count && !is_plain; i++) {
        fprintf(to, "@RANGE %" PRIu64 "-", ranges[i].first);
        print_soup(haul, ranges[i].first + ranges[i].count - 1, ranges[i].root, to);
        fputc('\n', to);
    }
    for (size_t i = 0; i < haul->root_count; i++) {
        const struct root *root = &haul_roots(haul)[i];
        if (!haul_awaits_shards(haul, root))
            continue;
        fprintf(to, "@SHARDS %" PRIu64 " ", root->shards);
        print_soup(haul, root->soups, root->name, to);
        fputc('\n', to);
    }
    if (haul->longest_lifespan) {
        fprintf(to, "@LONGEST_LIVED %" PRIu64 " ", haul->longest_lifespan);
        print_soup(haul, haul->longest_lived.number, haul->longest_lived.root, to);
        fputc('\n', to);
    }
}

static void print_text(zoe_haul *haul, FILE *to) {
    zoe_haul_contents contents = zoe_haul_view(haul);
    fprintf(to,
            "@VERSION zoe-%s\n@MD5 %s\n@ROOT %s\n@RULE %s\n@SYMMETRY %s\n@NUM_SOUPS %" PRIu64
            "\n@NUM_OBJECTS %" PRIu64 "\n",
            zoe_version(), md5_of(contents.root).hex, contents.root, contents.rule,
            contents.symmetry, contents.soups, contents.objects);
    print_extra_lines(haul, to);
    fputs("\n@CENSUS TABLE\n", to);
    for (size_t i = 0; i < contents.row_count; i++)
        fprintf(to, "%s %" PRIu64 "\n", contents.rows[i].apgcode, contents.rows[i].count);
    fputs("\n@SAMPLE_SOUPIDS\n", to);
    for (size_t i = 0; i < contents.row_count; i++) {
        const zoe_haul_row *row = &contents.rows[i];
        fputs(row->apgcode, to);
        for (size_t j = 0; j < row->sample_count; j++) {
            fputc(' ', to);
            print_soup(haul, row->samples[j].number, row->samples[j].root, to);
        }
        fputc('\n', to);
    }
}

zoe_status zoe_haul_write(zoe_haul *haul, int fd, zoe_haul_format format, zoe_error *err) {
    int copy = dup(fd);
    FILE *to = copy < 0 ? NULL : fdopen(copy, "w");
    if (!to) {
        int cause = errno;
        if (copy >= 0)
            close(copy);
        return FAIL(err, ZOE_E_IO, "%s", strerror(cause));
    }
    zoe_status status = ZOE_OK;
    if (format == ZOE_HAUL_PAGE)
        status = haul_print_page(haul, to, err);
    else
        print_text(haul, to);
    bool failed = ferror(to);
    if ((fclose(to) || failed) && status == ZOE_OK)
        return FAIL(err, ZOE_E_IO, "%s", strerror(errno));
    return status;
}

struct saving {
    zoe_haul *haul;
    zoe_haul_format format;
};

static zoe_status write_saving(void *user, int fd, zoe_error *err) {
    const struct saving *saving = user;
    return zoe_haul_write(saving->haul, fd, saving->format, err);
}

zoe_status zoe_haul_save(zoe_haul *haul, const char *path, zoe_haul_format format, zoe_error *err) {
    return zoe_file_save_with(path, write_saving, &(struct saving){haul, format}, true, err);
}
