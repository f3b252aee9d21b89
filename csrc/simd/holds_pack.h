/* The four-float record and the wide one. */
#ifndef HC_HOLDS_PACK_H
#define HC_HOLDS_PACK_H

#include <float.h>

#include "core/lanes.h"
#include "simd/holds_cut.h"

/* A height in the window as records hold it. */
HC_INLINE float on_screen(double y, hc_window window) {
    return (float)(2 + (y - window.bottom) / (window.top - window.bottom));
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

/* The same with a table. */
HC_INLINE void pack_edge_by_table(hc_holds holds, int side, const hc_lane_table *table,
                                  float *words, int32_t *misfits) {
    const double *x1 = holds.column[HC_LEFT1 + 2 * side], *x2 = holds.column[HC_LEFT2 + 2 * side];
    enum { DOUBLES_IN_A_LINE = 8 };
    uint64_t keys[2][BLOCK + DOUBLES_IN_A_LINE], buckets[2][BLOCK];
    for (int end = 0; end < 2; end++)
        memset(keys[end] + holds.count, 0, DOUBLES_IN_A_LINE * sizeof **keys);
    for (size_t i = 0; i < holds.count; i++) {
        keys[0][i] = hc_lane_key(x1[i], table->multiplier);
        keys[1][i] = hc_lane_key(x2[i], table->multiplier);
    }
    /* Only this loop looks things up, so the other two are vectorised. Memory would idle meanwhile,
     * so each edge's turn also asks it for half the columns of a later block. */
    for (size_t line = 0; line < holds.count; line += DOUBLES_IN_A_LINE) {
        for (int c = side; c < HC_COLUMNS; c += 2)
            hc_prefetch(holds.column[c], (line + 3 * (size_t)BLOCK) * sizeof(double));
        for (size_t i = line; i < line + DOUBLES_IN_A_LINE; i++) {
            buckets[0][i] = table->bucket[keys[0][i] >> table->shift];
            buckets[1][i] = table->bucket[keys[1][i] >> table->shift];
        }
    }
    HC_INDEPENDENT
    for (size_t i = 0; i < holds.count; i++) {
        uint64_t a = hc_lane_place(keys[0][i], buckets[0][i]);
        uint64_t b = hc_lane_place(keys[1][i], buckets[1][i]);
        int32_t slot = holds.slot[side][i];
        words[i] = (float)(int32_t)((a + HC_GRID_STEPS * b) % (1U << 2 * HC_PLACE_BITS)) +
                   (float)slot * (HC_GRID_STEPS * HC_GRID_STEPS);
        misfits[i] |=
            ((a | b) >= HC_GRID_STEPS ? HC_OFF_GRID : 0) | (slot >= HC_SLOTS ? HC_NO_SLOT : 0);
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
    for (int side = 0; side < 2; side++) {
        if (grid.table)
            pack_edge_by_table(holds, side, grid.table, floats[side], out->misfits);
        else
            pack_edge(holds, side, grid, floats[side], out->misfits);
    }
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

static void pack_wide(const hc_holds *holds, hc_window window, const int64_t *rows, size_t n,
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

#endif
