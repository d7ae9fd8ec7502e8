/* PNG, zip and gzip. Few changes would get past their checksums, so this mends or makes those. */
#include "fuzz.h"

#include <endian.h>
#include <zlib.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define MOST_MEMBERS 8

static void try_png(zoe_context *ctx, const char *text, size_t length) {
    uint8_t *png = malloc(length);
    EXPECT(png);
    memcpy(png, text, length);
    uint32_t word = 0;
    for (size_t at = strlen(PNG_SIGNATURE), size; at + 12 <= length; at += size + 12) {
        memcpy(&word, png + at, sizeof word);
        if ((size = be32toh(word)) > length - at - 12)
            break;
        word = htobe32((uint32_t)crc32_z(0, png + at + 4, size + 4));
        memcpy(png + at + 8 + size, &word, sizeof word);
    }
    try_file(ctx, png, length, &(zoe_read_options){.invert = length % 4 == 3});
    free(png);
}

static void put(FILE *to, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        fputc((int)(number >> 8 * i & 0xff), to);
}

struct member {
    const char *name, *content;
    size_t name_length, length, offset;
};

/* The fields that a member's own header and the directory share. Nothing is compressed. */
static void put_member(FILE *zip, const struct member *member) {
    put(zip, 10, 6);
    put(zip, 0, 4);
    put(zip, crc32_z(0, (const uint8_t *)member->content, member->length), 4);
    put(zip, member->length * UINT64_C(0x100000001), 8);
    put(zip, member->name_length, 4);
}

/* Each form feed starts a member, whose first line is its name. */
static void try_as_zip(zoe_context *ctx, const char *at, const char *end) {
    struct member members[MOST_MEMBERS];
    size_t count = 0, size = 0;
    char *bytes = NULL;
    FILE *zip = open_memstream(&bytes, &size);
    for (const char *line; count < MOST_MEMBERS && (line = memchr(at, '\n', (size_t)(end - at)));) {
        const char *next = memchr(line, '\f', (size_t)(end - line));
        next = next ? next : end;
        struct member *member = &members[count++];
        *member = (struct member){at + 1, line + 1, (size_t)(line - at - 1),
                                  (size_t)(next - line - 1), (size_t)ftell(zip)};
        fputs("PK\3\4", zip);
        put_member(zip, member);
        fwrite(member->name, 1, member->name_length, zip);
        fwrite(member->content, 1, member->length, zip);
        at = next;
    }
    size_t directory = (size_t)ftell(zip);
    for (size_t i = 0; i < count; i++) {
        fputs("PK\1\2\12\3", zip);
        put_member(zip, &members[i]);
        put(zip, 0, 6);
        put(zip, (uint64_t)members[i].offset << 32, 8);
        fwrite(members[i].name, 1, members[i].name_length, zip);
    }
    size_t directory_size = (size_t)ftell(zip) - directory;
    fputs("PK\5\6", zip);
    put(zip, (uint64_t)count * 0x10001 << 32, 8);
    put(zip, directory_size, 4);
    put(zip, directory, 6);
    fclose(zip);
    try_file(ctx, bytes, size, NULL);
    free(bytes);
}

static bool starts(const char *text, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

void fuzz(zoe_context *ctx, const char *text, size_t length) {
    if (starts(text, length, PNG_SIGNATURE))
        try_png(ctx, text, length);
    else if (starts(text, length, "\f"))
        try_as_zip(ctx, text, text + length);
    else if (starts(text, length, "PK") || starts(text, length, "\x1f\x8b"))
        try_file(ctx, text, length, NULL);
}
