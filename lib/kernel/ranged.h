/* One generation through a filter. Included once for each width of sum, with SUM as its type and
 * SIZED(name) making names for it. The loops are plain, for the compiler to vectorise. */

/* Along a row each total needs the one before it, which vectors cannot do. They can do totals that
 * are 16 apart, so the 16 cells between those are added up first, four by four. */
static ALWAYS_INLINE void SIZED(add_fours)(SUM *restrict out, const SUM *restrict in, size_t apart,
                                           size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = (SUM)(in[i] + (in - apart)[i] + (in - 2 * apart)[i] + (in - 3 * apart)[i]);
}

static ALWAYS_INLINE void SIZED(total_along_rows)(SUM *totals, size_t rows, size_t stride,
                                                  SUM *spare) {
    SUM *cells = spare + 16, *fours = cells + stride + 16;
    memset(cells - 16, 0, 16 * sizeof(SUM));
    memset(fours - 16, 0, 16 * sizeof(SUM));
    for (SUM *row = totals; row < totals + rows * stride; row += stride) {
        memcpy(cells, row, stride * sizeof(SUM));
        SIZED(add_fours)(fours, cells, 1, stride);
        SIZED(add_fours)(row, fours, 4, stride);
        memcpy(cells - 16, cells + stride - 16, 16 * sizeof(SUM));
        memcpy(fours - 16, fours + stride - 16, 16 * sizeof(SUM));
    }
    for (size_t i = 0; i < rows * stride; i++)
        totals[i] += (totals - 16)[i];
}

static ALWAYS_INLINE void SIZED(add_to)(SUM *restrict totals, const SUM *restrict earlier,
                                        size_t count) {
    for (size_t i = 0; i < count; i++)
        totals[i] += earlier[i];
}

static ALWAYS_INLINE void SIZED(find_totals)(const struct filter *filter,
                                             const uint8_t *restrict cells, size_t rows,
                                             SUM *restrict totals, SUM *spare) {
    size_t count = rows * filter->stride;
    if (filter->counts_state_1)
        for (size_t i = 0; i < count; i++)
            totals[i] = cells[i] == 1;
    else
        for (size_t i = 0; i < count; i++)
            totals[i] = filter->rule->ranged.worth[cells[i]];
    for (unsigned pass = 0; pass < filter->total_count; pass++) {
        size_t direction = filter->totals[pass];
        if (direction == 1)
            SIZED(total_along_rows)(totals, rows, filter->stride, spare);
        else
            for (size_t i = 0; i < count; i += 64)
                SIZED(add_to)(totals + i, totals + i - direction, 64);
    }
}

static ALWAYS_INLINE void SIZED(apply_taps)(const struct filter *filter, unsigned set,
                                            const SUM *totals, SUM *restrict sums, size_t count) {
    const struct tap *taps = filter->taps[set].data;
    memset(sums, 0, count * sizeof(SUM));
    for (size_t first = 0; first < filter->tap_count[set]; first += TAPS_AT_ONCE) {
        const SUM *sources[TAPS_AT_ONCE];
        SUM weights[TAPS_AT_ONCE];
        for (size_t j = 0; j < TAPS_AT_ONCE; j++) {
            sources[j] = totals + taps[first + j].offset;
            weights[j] = (SUM)taps[first + j].weight;
        }
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < TAPS_AT_ONCE; j++)
                sums[i] += (SUM)((uint32_t)sources[j][i] * weights[j]);
    }
}

static ALWAYS_INLINE void SIZED(decide)(const struct filter *filter, bool odd,
                                        const uint8_t *restrict cells, const SUM *restrict sums,
                                        uint8_t *restrict out, size_t count) {
    uint8_t last = (uint8_t)(filter->rule->states - 1);
    for (size_t i = 0; i < count; i++)
        out[i] =
            (uint8_t)(cells[i] + 1) & (uint8_t) - ((uint8_t)(cells[i] - 1) < (uint8_t)(last - 1));
    const struct sum_run *runs = filter->runs[odd].data;
    for (size_t first = 0; first < filter->run_count[odd]; first += 2) {
        const struct sum_run a = runs[first], b = runs[first + 1];
        for (size_t i = 0; i < count; i++) {
            bool in_a = (SUM)(sums[i] - (SUM)a.least) <= (SUM)a.spread;
            bool in_b = (SUM)(sums[i] - (SUM)b.least) <= (SUM)b.spread;
            out[i] = (in_a & (cells[i] == a.state)) | (in_b & (cells[i] == b.state)) ? 1 : out[i];
        }
    }
}

static void SIZED(filter_rows)(const struct filter *filter, bool odd, bool corner_is_odd,
                               const uint8_t *cells, size_t rows, uint8_t *out, void *scratch) {
    size_t stride = filter->stride, range = (size_t)filter->rule->ranged.range;
    SUM *totals = (SUM *)scratch + FILTER_LEAD_ROWS * stride;
    SUM sums[2][FILTER_CHUNK];
    SIZED(find_totals)(filter, cells, rows, totals, totals + (stride + 1) * stride);
    for (size_t first = range * stride, end = (rows - range) * stride; first < end;
         first += FILTER_CHUNK) {
        size_t count = MIN(end - first, FILTER_CHUNK);
        SIZED(apply_taps)(filter, 0, totals + first, sums[0], count);
        if (filter->is_triangular) {
            SIZED(apply_taps)(filter, 1, totals + first, sums[1], count);
            for (size_t piece = 0; piece < count; piece += 64)
                for (size_t i = piece + (corner_is_odd + (first + piece) / stride + 1) % 2;
                     i < piece + 64; i += 2)
                    sums[0][i] = sums[1][i];
        }
        SIZED(decide)(filter, odd, cells + first, sums[0], out + first, count);
    }
}

#undef SUM
#undef SIZED
