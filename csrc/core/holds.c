/* Hands each job on holds to the chosen kernels. */
#include "core/isa.h"

bool hc_fill(const double *from, ptrdiff_t stride, double *column, size_t count, double low,
             double high) {
    return hc_kernels()->holds->fill(from, stride, column, count, low, high);
}

void hc_edges(const hc_holds *holds, const hc_ease *table, size_t slots, const double *y,
              size_t y_stride, size_t count, double *left, double *right) {
    hc_kernels()->holds->edges(holds, table, slots, y, y_stride, count, left, right);
}

bool hc_ratios(const hc_holds *holds, const double *y, double *ratios) {
    return hc_kernels()->holds->ratios(holds, y, ratios);
}

size_t hc_visible(const hc_holds *holds, hc_window window, int64_t *rows) {
    return hc_kernels()->holds->visible(holds, window, rows);
}

void hc_clip(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces) {
    hc_kernels()->holds->clip(holds, window, rows, pieces);
}

hc_grid hc_default_grid(void) { return (hc_grid){.origin = -8, .step = 1.0 / 16}; }

size_t hc_pack(const hc_holds *holds, hc_window window, hc_grid grid, int64_t *rows, float *records,
               uint8_t *misfits) {
    return hc_kernels()->holds->pack(holds, window, grid, rows, records, misfits);
}

void hc_pack_wide(const hc_holds *holds, hc_window window, const int64_t *rows, size_t count,
                  float *records) {
    hc_kernels()->holds->pack_wide(holds, window, rows, count, records);
}
