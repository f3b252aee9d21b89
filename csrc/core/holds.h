/* The hold kernels of one instruction set. holdcurve.h says what each does. */
#ifndef HC_HOLDS_H
#define HC_HOLDS_H

#include "core/ease.h"

typedef struct {
    bool (*fill)(const double *from, ptrdiff_t stride, double *to, size_t n, double low,
                 double high);
    void (*edges)(const hc_holds *holds, const hc_ease *table, size_t slots, const double *y,
                  size_t y_stride, size_t n, double *left, double *right);
    bool (*ratios)(const hc_holds *holds, const double *y, double *ratios);
    size_t (*visible)(const hc_holds *holds, hc_window window, int64_t *rows);
    void (*clip)(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces);
    size_t (*pack)(const hc_holds *holds, hc_window window, hc_grid grid, int64_t *rows,
                   float *records, uint8_t *misfits);
    void (*pack_wide)(const hc_holds *holds, hc_window window, const int64_t *rows, size_t n,
                      float *records);
} hc_hold_kernels;

#endif
