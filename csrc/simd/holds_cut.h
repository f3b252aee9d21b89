/* Finding, clipping and splitting holds. */
#ifndef HC_HOLDS_CUT_H
#define HC_HOLDS_CUT_H

#include <math.h>
#include <string.h>

#include "core/holds.h"
#include "simd/variant.h"

/* Jobs run in blocks of holds. Short ones keep memory busy with every column at once. */
enum { BLOCK = 64 };

HC_INLINE double lesser(double a, double b) { return a < b ? a : b; }
HC_INLINE double greater(double a, double b) { return a > b ? a : b; }
HC_INLINE size_t at_most(size_t n, size_t limit) { return n < limit ? n : limit; }

HC_INLINE double within(double y, hc_window window) {
    return lesser(greater(y, window.bottom), window.top);
}

/* The heights of hold i, low to high. */
HC_INLINE hc_window extent(const hc_holds *holds, size_t i) {
    double y1 = holds->column[HC_Y1][i], y2 = holds->column[HC_Y2][i];
    return (hc_window){lesser(y1, y2), greater(y1, y2)};
}

HC_INLINE bool has_body(const hc_holds *holds, size_t i, hc_window window) {
    return within(holds->column[HC_Y1][i], window) != within(holds->column[HC_Y2][i], window);
}

/* The ratio of hold i at a height within it. A hold of no height is all head. */
HC_INLINE double ratio_at(const hc_holds *holds, size_t i, double y) {
    double y1 = holds->column[HC_Y1][i], fraction = (y - y1) / (holds->column[HC_Y2][i] - y1);
    double ratio =
        hc_lerp(holds->column[HC_RATIO1][i], holds->column[HC_RATIO2][i], y == y1 ? 0 : fraction);
    return within(ratio, (hc_window){hc_unit_range[0], hc_unit_range[1]});
}

static bool fill(const double *from, ptrdiff_t stride, double *to, size_t n, double low,
                 double high) {
    int64_t outside = 0;
    for (size_t i = 0; i < n; i++) {
        double value = from[(ptrdiff_t)i * stride];
        to[i] = value;
        outside |= !(value >= low) | !(value <= high);
    }
    return !outside;
}

/* Lists the visible rows among n from `first`. Most blocks of a long chart have none. */
static size_t visible_in_block(hc_holds holds, hc_window window, size_t first, size_t n,
                               int64_t *rows) {
    int64_t seen[BLOCK], total = 0;
    for (size_t i = 0; i < n; i++) {
        seen[i] = has_body(&holds, first + i, window);
        total += seen[i];
    }
    if ((size_t)total == n) {
        for (size_t i = 0; i < n; i++)
            rows[i] = (int64_t)(first + i);
        return n;
    }
    for (int64_t i = 0, count = 0; count < total; count += seen[i++])
        rows[count] = (int64_t)first + i;
    return (size_t)total;
}

static size_t visible(const hc_holds *holds, hc_window window, int64_t *rows) {
    size_t count = 0;
    for (size_t at = 0; at < holds->count; at += BLOCK)
        count +=
            visible_in_block(*holds, window, at, at_most(holds->count - at, BLOCK), rows + count);
    return count;
}

/* A view of n holds from `first`. */
HC_INLINE hc_holds slice(hc_holds holds, size_t first, size_t n) {
    for (int c = 0; c < HC_COLUMNS; c++)
        holds.column[c] += first;
    holds.slot[0] += first;
    holds.slot[1] += first;
    holds.count = n;
    return holds;
}

static void gather(hc_holds from, const int64_t *rows, hc_holds to) {
    for (size_t i = 0; i < to.count; i++) {
        int64_t row = rows[i];
        for (int c = 0; c < HC_COLUMNS; c++)
            to.column[c][i] = from.column[c][row];
        for (int side = 0; side < 2; side++)
            to.slot[side][i] = from.slot[side][row];
    }
}

static void clip(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces) {
    for (size_t at = 0; at < pieces->count; at += BLOCK) {
        hc_holds block = slice(*pieces, at, at_most(pieces->count - at, BLOCK));
        gather(*holds, rows + at, block);
        HC_INDEPENDENT
        for (size_t i = 0; i < block.count; i++) {
            double y1 = within(block.column[HC_Y1][i], window);
            double y2 = within(block.column[HC_Y2][i], window);
            double ratio1 = ratio_at(&block, i, y1), ratio2 = ratio_at(&block, i, y2);
            block.column[HC_Y1][i] = y1;
            block.column[HC_Y2][i] = y2;
            block.column[HC_RATIO1][i] = ratio1;
            block.column[HC_RATIO2][i] = ratio2;
        }
    }
}

/* Writes each hold's ratio at its y, or NaN where y is outside it. Says whether none was. */
HC_INLINE bool ratios_at(hc_holds holds, const double *y, size_t y_stride, double *ratios) {
    int64_t outside = 0;
    for (size_t i = 0; i < holds.count; i++) {
        double height = y[i * y_stride], ratio = ratio_at(&holds, i, height);
        bool inside = within(height, extent(&holds, i)) == height;
        ratios[i] = inside ? ratio : NAN;
        outside |= !inside;
    }
    return !outside;
}

static bool ratios_of(const hc_holds *holds, const double *y, double *ratios) {
    return ratios_at(*holds, y, 1, ratios);
}

#endif
