/* Cutting, evaluating and packing holds. Each job runs in blocks that stay in cache. */
#include "core/holds.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "simd/variant.h"

extern const hc_curve_kernels HC_VARIANT(hc_values);

enum { BLOCK = 512, SORTED_SLOTS = 128 };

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

/* A height in the window as records hold it. */
HC_INLINE float on_screen(double y, hc_window window) {
    return (float)(2 + (y - window.bottom) / (window.top - window.bottom));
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

static void gather(const hc_holds *from, const int64_t *rows, hc_holds to) {
    for (int c = 0; c < HC_COLUMNS; c++)
        for (size_t i = 0; i < to.count; i++)
            to.column[c][i] = from->column[c][rows[i]];
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < to.count; i++)
            to.slot[side][i] = from->slot[side][rows[i]];
}

static void clip(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces) {
    for (size_t at = 0; at < pieces->count; at += BLOCK) {
        hc_holds block = slice(*pieces, at, at_most(pieces->count - at, BLOCK));
        gather(holds, rows + at, block);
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

/* Writes x1 + 512 x2 + 512^2 slot for one edge of every hold. A lane is on the grid if only the
 * rounding of a step like 0.1 separates it from a grid line. */
HC_INLINE void pack_edge(hc_holds holds, int side, hc_grid grid, float *words, int32_t *misfits) {
    const double *x1 = holds.column[HC_LEFT1 + 2 * side], *x2 = holds.column[HC_LEFT2 + 2 * side];
    const hc_window steps = {hc_unit_range[0], hc_unit_range[1] * (HC_GRID_STEPS - 1)};
    double per_lane = 1 / grid.step;
    float slack = (float)(2 * DBL_EPSILON * (fabs(grid.origin * per_lane) + HC_GRID_STEPS));
    HC_INDEPENDENT
    for (size_t i = 0; i < holds.count; i++) {
        double a = (x1[i] - grid.origin) * per_lane, b = (x2[i] - grid.origin) * per_lane;
        double step_a = (within(a, steps) + 0x1p52) - 0x1p52;
        double step_b = (within(b, steps) + 0x1p52) - 0x1p52;
        float off = (float)greater(fabs(a - step_a), fabs(b - step_b));
        int32_t slot = holds.slot[side][i];
        words[i] = (float)(step_a + HC_GRID_STEPS * step_b) +
                   (float)slot * (HC_GRID_STEPS * HC_GRID_STEPS);
        misfits[i] |= (off > slack ? HC_OFF_GRID : 0) | (slot >= HC_SLOTS ? HC_NO_SLOT : 0);
    }
}

/* Writes the float of one end, whose own ratio is `own`, and marks the ends that are cut inside the
 * window. Choosing the operands first leaves one division for either meaning. */
HC_INLINE void pack_end(hc_holds holds, int own, hc_window window, float *ends, int32_t *misfits) {
    HC_INDEPENDENT
    for (size_t i = 0; i < holds.count; i++) {
        double y1 = holds.column[HC_Y1][i], y2 = holds.column[HC_Y2][i];
        double ratio1 = holds.column[HC_RATIO1][i], ratio2 = holds.column[HC_RATIO2][i];
        double y = own ? y2 : y1, shown = within(y, window);
        double cut = greater(fabs(shown - y), own ? 1 - ratio2 : ratio1);
        double fraction = (shown - (cut > 0 ? y1 : window.bottom)) /
                          (cut > 0 ? y2 - y1 : window.top - window.bottom);
        double ratio = fabs(hc_lerp(ratio1, ratio2, fraction));
        double inside = lesser(cut, own ? window.top - shown : shown - window.bottom);
        ends[i] = (float)(cut > 0 ? ratio : 2 + fraction);
        if (own)
            misfits[i] |= (int32_t)(inside > 0 ? HC_CUT_INSIDE : 0.0);
        else
            misfits[i] = (int32_t)(y2 < y1 ? HC_REVERSED : inside > 0 ? HC_CUT_INSIDE : 0.0);
    }
}

typedef struct {
    float records[BLOCK][HC_PACKED_FLOATS];
    int32_t misfits[BLOCK];
} packed_block;

/* Packs every hold of a block. What it writes for those not in view means nothing. */
static void pack_block(hc_holds holds, hc_window window, hc_grid grid, packed_block *out) {
    float floats[HC_PACKED_FLOATS][BLOCK];
    pack_end(holds, 0, window, floats[2], out->misfits);
    pack_end(holds, 1, window, floats[3], out->misfits);
    pack_edge(holds, 0, grid, floats[0], out->misfits);
    pack_edge(holds, 1, grid, floats[1], out->misfits);
    for (size_t i = 0; i < holds.count; i++)
        for (size_t f = 0; f < HC_PACKED_FLOATS; f++)
            out->records[i][f] = floats[f][i];
}

static size_t pack(const hc_holds *holds, hc_window window, hc_grid grid, int64_t *rows,
                   float *records, uint8_t *misfits) {
    packed_block block = {0};
    size_t count = 0;
    for (size_t at = 0; at < holds->count; at += BLOCK) {
        size_t n = at_most(holds->count - at, BLOCK);
        size_t end = count + visible_in_block(*holds, window, at, n, rows + count);
        if (end == count)
            continue;
        size_t first = (size_t)rows[count], last = (size_t)rows[end - 1];
        pack_block(slice(*holds, first, last + 1 - first), window, grid, &block);
        for (; count < end; count++) {
            size_t i = (size_t)rows[count] - first;
            memcpy(records + HC_PACKED_FLOATS * count, block.records[i], sizeof *block.records);
            misfits[count] = (uint8_t)block.misfits[i];
        }
    }
    return count;
}

/* The ratio at an end that on_screen has rounded. The curve's own ends keep theirs, as in the
 * packed record; a cut end takes the ratio of where it now lies. */
HC_INLINE double ratio_at_rounded(const hc_holds *holds, size_t i, hc_window window, double y) {
    double ratio = ratio_at(holds, i, y);
    if (ratio == 0 || ratio == 1)
        return ratio;
    double rounded = hc_lerp(window.bottom, window.top, (double)on_screen(y, window) - 2);
    return ratio + (rounded - y) / (holds->column[HC_Y2][i] - holds->column[HC_Y1][i]) *
                       (holds->column[HC_RATIO2][i] - holds->column[HC_RATIO1][i]);
}

static void widen(const hc_holds *holds, hc_window window, const int64_t *rows, size_t n,
                  float *records) {
    for (size_t k = 0; k < n; k++, records += HC_WIDE_FLOATS) {
        size_t i = (size_t)rows[k];
        double y1 = within(holds->column[HC_Y1][i], window);
        double y2 = within(holds->column[HC_Y2][i], window);
        double ratio1 = ratio_at_rounded(holds, i, window, y1);
        for (int c = 0; c < 4; c++)
            records[c] = (float)holds->column[HC_LEFT1 + c][i];
        records[4] = on_screen(y1, window);
        records[5] = on_screen(y2, window);
        records[6] = (float)ratio1;
        /* A change, not a second ratio: a sliver of a hold must keep its slope in float32. */
        records[7] = (float)(ratio_at_rounded(holds, i, window, y2) - ratio1);
        records[8] = (float)holds->slot[0][i];
        records[9] = (float)holds->slot[1][i];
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

static bool split(const hc_holds *holds, const double *y, double *ratios) {
    return ratios_at(*holds, y, 1, ratios);
}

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
 * vector code. A slot outside the table wraps, so that no input reads outside it. */
static void ease_by_slot(const hc_ease *table, size_t slots, const int32_t *slot,
                         const double *ratios, double *eased, size_t n) {
    const hc_curve_kernels *values = &HC_VARIANT(hc_values);
    if (slots == 1) {
        values->f64(table, ratios, eased, n);
        return;
    }
    if (slots > SORTED_SLOTS || n < 8 * slots) {
        for (size_t i = 0; i < n; i++)
            eased[i] = values->scalar(&table[(uint32_t)slot[i] % slots], ratios[i]);
        return;
    }
    uint32_t count[SORTED_SLOTS] = {0}, start[SORTED_SLOTS] = {0}, rank[BLOCK];
    double sorted[BLOCK];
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
    double ratios[BLOCK], eased[BLOCK];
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
    static const int64_t first_row[BLOCK] = {0};
    double columns[HC_COLUMNS][BLOCK];
    int32_t slot[2][BLOCK];
    hc_holds copies = {.count = at_most(n, BLOCK), .slot = {slot[0], slot[1]}};
    for (int c = 0; c < HC_COLUMNS; c++)
        copies.column[c] = columns[c];
    gather(hold, first_row, copies);
    for (size_t at = 0; at < n; at += BLOCK) {
        copies.count = at_most(n - at, BLOCK);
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
        hc_holds block = slice(*holds, row, at_most(holds->count - row, BLOCK));
        edges_of_block(block, table, slots, y + at * y_stride, y_stride, left + at, right + at);
        at += block.count;
    }
}

const hc_hold_kernels HC_VARIANT(hc_holds) = {fill, visible, clip, pack, widen, split, edges};
