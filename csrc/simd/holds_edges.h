/* Where the edges of holds lie, with any mix of easings. */
#ifndef HC_HOLDS_EDGES_H
#define HC_HOLDS_EDGES_H

#include "simd/holds_cut.h"

extern const hc_curve_kernels HC_VARIANT(hc_curves)[];

/* A long block gives each easing whole vectors of ratios. */
enum { LONG_BLOCK = 512, SORTED_SLOTS = 128 };

/* Loads come in groups: where a processor may not guess that a load and an earlier store differ,
 * each load waits for that store's address. */
static void scatter(const double *from, const uint32_t *place, double *to, size_t n) {
    enum { GROUP = 8 };
    size_t i = 0;
    for (; i + GROUP <= n; i += GROUP) {
        double value[GROUP];
        size_t at[GROUP];
        for (size_t k = 0; k < GROUP; k++) {
            value[k] = from[i + k];
            at[k] = place[i + k];
        }
        for (size_t k = 0; k < GROUP; k++)
            to[at[k]] = value[k];
    }
    for (; i < n; i++)
        to[place[i]] = from[i];
}

/* Eases each ratio by the easing in its slot. A counting sort by slot lets mixed easings run in
 * vector code. A slot outside the table gives an arbitrary value, but never a read outside it. */
static void ease_by_slot(const hc_ease *table, size_t slots, const int32_t *slot,
                         const double *ratios, double *eased, size_t n) {
    const hc_curve_kernels *values = &HC_VARIANT(hc_curves)[HC_VALUE];
    if (slots == 1) {
        values->f64(table, ratios, eased, n);
        return;
    }
    if (slots > SORTED_SLOTS || n < 8 * slots) {
        for (size_t i = 0; i < n; i++)
            eased[i] = values->scalar(&table[(uint32_t)slot[i] % slots], ratios[i]);
        return;
    }
    uint32_t count[SORTED_SLOTS] = {0}, start[SORTED_SLOTS] = {0}, rank[LONG_BLOCK];
    double sorted[LONG_BLOCK];
    for (size_t i = 0; i < n; i++)
        rank[i] = count[(uint32_t)slot[i] % SORTED_SLOTS]++;
    for (size_t s = 1; s < slots; s++)
        start[s] = start[s - 1] + count[s - 1];
    for (size_t i = 0; i < n; i++)
        rank[i] += start[(uint32_t)slot[i] % SORTED_SLOTS];
    scatter(ratios, rank, sorted, n);
    for (size_t s = 0; s < slots; s++)
        values->f64(&table[s], sorted + start[s], sorted + start[s], count[s]);
    for (size_t i = 0; i < n; i++)
        eased[i] = sorted[rank[i]];
}

HC_INLINE void edges_of_block(hc_holds holds, const hc_ease *table, size_t slots, const double *y,
                              size_t y_stride, double *left, double *right) {
    double ratios[LONG_BLOCK], eased[LONG_BLOCK];
    ratios_at(holds, y, y_stride, ratios);
    for (int side = 0; side < 2; side++) {
        const double *x1 = holds.column[HC_LEFT1 + 2 * side];
        const double *x2 = holds.column[HC_LEFT2 + 2 * side];
        double *edge = side ? right : left;
        if (!side || memcmp(holds.slot[0], holds.slot[1], holds.count * sizeof(int32_t)) != 0)
            ease_by_slot(table, slots, holds.slot[side], ratios, eased, holds.count);
        for (size_t i = 0; i < holds.count; i++)
            edge[i] = hc_lerp(x1[i], x2[i], eased[i]);
    }
}

/* One hold at many heights: a block of copies of it keeps the vectors full. */
static void edges_of_one(const hc_holds *hold, const hc_ease *table, size_t slots, const double *y,
                         size_t y_stride, size_t n, double *left, double *right) {
    static const int64_t first_row[LONG_BLOCK] = {0};
    double columns[HC_COLUMNS][LONG_BLOCK];
    int32_t slot[2][LONG_BLOCK];
    hc_holds copies = {.count = at_most(n, LONG_BLOCK), .slot = {slot[0], slot[1]}};
    for (int c = 0; c < HC_COLUMNS; c++)
        copies.column[c] = columns[c];
    gather(*hold, first_row, copies);
    for (size_t at = 0; at < n; at += LONG_BLOCK) {
        copies.count = at_most(n - at, LONG_BLOCK);
        edges_of_block(copies, table, slots, y + at * y_stride, y_stride, left + at, right + at);
    }
}

static void edges(const hc_holds *holds, const hc_ease *table, size_t slots, const double *y,
                  size_t y_stride, size_t n, double *left, double *right) {
    if (holds->count == 1) {
        edges_of_one(holds, table, slots, y, y_stride, n, left, right);
        return;
    }
    for (size_t at = 0; at < n;) {
        size_t row = at % holds->count;
        hc_holds block = slice(*holds, row, at_most(holds->count - row, LONG_BLOCK));
        edges_of_block(block, table, slots, y + at * y_stride, y_stride, left + at, right + at);
        at += block.count;
    }
}

#endif
