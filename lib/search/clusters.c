#include "search/clusters.h"

/* Cells further apart than this share no neighbour. */
#define REACH 2
#define SHREDS_AROUND (3 * (2 * REACH + 1))

void clusters_begin(struct clusters *clusters, struct dish *dish) {
    struct unit_walk walk = {&dish->touched};
    for (unsigned start; (start = next_unit(&walk));)
        memcpy(clusters->first_cells + start, dish->cells + start, UNIT_ROWS * sizeof(uint32_t));
    /* Sleeping oscillators have their other phases to show. */
    dish_wake_touched(dish);
    clusters->walk = (struct unit_walk){&dish->touched};
    clusters->unit = 0;
}

/* Moves the cells in those columns of the rows around `at` from the envelope to the list. */
static ALWAYS_INLINE struct shred *take(uint32_t *envelope, uint32_t at, uint32_t columns,
                                        struct shred *end) {
    for (uint32_t row = at - REACH; row != at + REACH + 1; row++) {
        *end = (struct shred){row, envelope[row] & columns};
        envelope[row] &= ~columns;
        end += end->cells != 0;
    }
    return end;
}

/* Takes out the cluster that has the word's first cell. Returns its number of shreds, or 0 if they
 * are too many. */
static size_t flood(uint32_t *envelope, uint32_t at, struct shred *shreds) {
    /* The first whole run of cells. */
    uint32_t run = envelope[at] & ~(envelope[at] + (envelope[at] & -envelope[at]));
    struct shred *end = shreds;
    *end++ = (struct shred){at, run};
    envelope[at] ^= run;
    for (const struct shred *next = shreds; next < end; next++) {
        uint32_t near = next->cells | next->cells << 1 | next->cells >> 1, row = next->at;
        near |= near << 1 | near >> 1;
        if (end > shreds + MOST_SHREDS - SHREDS_AROUND)
            return 0;
        end = take(envelope, row, near, end);
        if (near & ~STRIP_BITS) {
            end = take(envelope, row - DISH_ROWS, near << STRIP_WIDTH, end);
            end = take(envelope, row + DISH_ROWS, near >> STRIP_WIDTH, end);
        }
    }
    return (size_t)(end - shreds);
}

static void make_stamp(struct clusters *clusters, size_t count, struct cluster *out) {
    struct shred *shreds = clusters->shreds;
    unsigned west = DISH_WIDTH, east = 0, north = DISH_ROWS, south = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t at = shreds[i].at, cells = shreds[i].cells & clusters->first_cells[at];
        clusters->first_cells[at] ^= cells;
        shreds[kept] = (struct shred){at, cells};
        kept += cells != 0;
    }
    for (size_t i = 0; i < kept; i++) {
        unsigned x = shreds[i].at / DISH_ROWS * STRIP_WIDTH - DISH_STEP,
                 y = shreds[i].at % DISH_ROWS;
        west = MIN(west, x + (unsigned)lowest_bit(shreds[i].cells));
        east = MAX(east, x + (unsigned)highest_bit(shreds[i].cells));
        north = MIN(north, y);
        south = MAX(south, y);
    }
    *out = (struct cluster){stamp_of_size(east - west + 1, south - north + 1, clusters->words),
                            {(int32_t)west, (int32_t)north}};
    if (!kept || out->stamp.length > STAMP_WORDS) {
        out->stamp.length = 0;
        return;
    }
    clusters->words[0] = 0;
    if (out->stamp.length > 1)
        memset(clusters->words, 0, out->stamp.length * sizeof(uint64_t));
    for (size_t i = 0; i < kept; i++) {
        unsigned first = (unsigned)lowest_bit(shreds[i].cells);
        unsigned x = shreds[i].at / DISH_ROWS * STRIP_WIDTH - DISH_STEP + first;
        stamp_cells(clusters->words,
                    (shreds[i].at % DISH_ROWS - north) * out->stamp.stride + x - west,
                    shreds[i].cells >> first);
    }
}

bool clusters_next(struct clusters *clusters, struct dish *dish, struct cluster *out) {
    for (unsigned unit = clusters->unit;;) {
        uint64_t pairs[UNIT_ROWS / 2];
        memcpy(pairs, dish->envelope + unit, sizeof pairs);
        if (pairs[0] | pairs[1] | pairs[2] | pairs[3]) {
            unsigned rows = 0;
            for (unsigned row = 0; row < UNIT_ROWS; row++)
                rows |= (unsigned)(dish->envelope[unit + row] != 0) << row;
            clusters->unit = unit;
            size_t count =
                flood(dish->envelope, unit + (unsigned)lowest_bit(rows), clusters->shreds);
            if (!count)
                memset(clusters->first_cells, 0, sizeof clusters->first_cells);
            make_stamp(clusters, count, out);
            return true;
        }
        unit = next_unit(&clusters->walk);
        if (!unit)
            return false;
    }
}
