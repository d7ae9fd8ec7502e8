#ifndef SEARCH_DIGEST_H
#define SEARCH_DIGEST_H

#include <nettle/base16.h>
#include <nettle/md5.h>
#include <string.h>

struct digest {
    char hex[2 * MD5_DIGEST_SIZE + 1];
};

static inline struct digest md5_of(const char *text) {
    struct md5_ctx hash;
    uint8_t bytes[MD5_DIGEST_SIZE];
    struct digest digest = {""};
    md5_init(&hash);
    md5_update(&hash, strlen(text), (const uint8_t *)text);
    md5_digest(&hash, sizeof bytes, bytes);
    base16_encode_update(digest.hex, sizeof bytes, bytes);
    return digest;
}

#endif
