#include "engine/tiles/agenda.h"

static size_t summary_words(size_t tiles) { return howmany(tiles, (size_t)TILES_PER_WORD * 64); }

bool agenda_reserve(struct agenda *agenda, zoe_context *ctx, size_t tiles) {
    return buffer_reserve(ctx, &agenda->words, howmany(tiles, TILES_PER_WORD) * sizeof(uint64_t)) &&
           buffer_reserve(ctx, &agenda->summary, summary_words(tiles) * sizeof(uint64_t));
}

void agenda_free(struct agenda *agenda, zoe_context *ctx) {
    buffer_free(ctx, &agenda->words);
    buffer_free(ctx, &agenda->summary);
}

static uint64_t take(const struct buffer *words, size_t index) {
    uint64_t *word = (uint64_t *)words->data + index, taken = *word;
    if (taken)
        *word = 0;
    return taken;
}

void agenda_absorb(const struct agenda *agenda, const struct agenda *from, tile_id end) {
    for (size_t i = 0; i < summary_words(end); i++) {
        uint64_t used = take(&from->summary, i);
        for (((uint64_t *)agenda->summary.data)[i] |= used; used; used &= used - 1) {
            size_t index = i * 64 + (size_t)lowest_bit(used);
            ((uint64_t *)agenda->words.data)[index] |= take(&from->words, index);
        }
    }
}

size_t agenda_list(const struct agenda *from, tile_id end, struct tile_visit *visits) {
    size_t count = 0;
    for (size_t i = 0; i < summary_words(end); i++) {
        for (uint64_t used = take(&from->summary, i); used; used &= used - 1) {
            size_t index = i * 64 + (size_t)lowest_bit(used);
            for (uint64_t word = take(&from->words, index); word;) {
                unsigned place = (unsigned)lowest_bit(word) / STIRRED_BITS;
                visits[count++] = (struct tile_visit){(tile_id)(index * TILES_PER_WORD + place),
                                                      word >> place * STIRRED_BITS & STIRRED_ALL};
                word &= ~((uint64_t)STIRRED_ALL << place * STIRRED_BITS);
            }
        }
    }
    return count;
}
