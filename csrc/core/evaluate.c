/* Values and slopes: feeds numbers of any stride to the contiguous kernels. */
#include <math.h>

#include "core/isa.h"

enum { BLOCK = 256 };

const double hc_unit_range[2] = {0, 1};
const float hc_unit_rangef[2] = {0, 1};

/* Rescaling magnifies float32's rounding, and a huge parameter overflows it or its phase. */
static bool needs_double(const hc_ease *ease) {
    double largest = fmax(fabs(ease->p[0]), fmax(fabs(ease->p[1]), fabs(ease->p[3])));
    return fabs(ease->one - ease->zero) != 1 || largest > 1000;
}

#define THROUGH_BLOCKS(stored, computed, kernel)                                                   \
    for (size_t done = 0; done < n; done += BLOCK) {                                               \
        computed block[BLOCK];                                                                     \
        size_t count = n - done < BLOCK ? n - done : BLOCK;                                        \
        for (size_t i = 0; i < count; i++, x += x_stride)                                          \
            block[i] = *(const stored *)x;                                                         \
        kernel(ease, block, block, count);                                                         \
        for (size_t i = 0; i < count; i++, y += y_stride)                                          \
            *(stored *)y = (stored)block[i];                                                       \
    }

void hc_evaluate(const hc_ease *ease, hc_quantity quantity, hc_precision precision,
                 const void *from, ptrdiff_t x_stride, void *to, ptrdiff_t y_stride, size_t n) {
    const hc_curve_kernels *kernels =
        quantity == HC_SLOPE ? hc_kernels()->slopes : hc_kernels()->values;
    const char *x = from;
    char *y = to;
    bool single = precision == HC_FLOAT32;
    ptrdiff_t size = single ? sizeof(float) : sizeof(double);
    bool contiguous = x_stride == size && y_stride == size;
    if (single && needs_double(ease)) {
        THROUGH_BLOCKS(float, double, kernels->f64)
    } else if (single && contiguous) {
        kernels->f32(ease, (const float *)x, (float *)y, n);
    } else if (single) {
        THROUGH_BLOCKS(float, float, kernels->f32)
    } else if (contiguous) {
        kernels->f64(ease, (const double *)x, (double *)y, n);
    } else {
        THROUGH_BLOCKS(double, double, kernels->f64)
    }
}

double hc_value(const hc_ease *ease, double x) { return hc_kernels()->values->scalar(ease, x); }
double hc_slope(const hc_ease *ease, double x) { return hc_kernels()->slopes->scalar(ease, x); }

void hc_values(const hc_ease *ease, const double *x, double *y, size_t count) {
    hc_evaluate(ease, HC_VALUE, HC_FLOAT64, x, sizeof *x, y, sizeof *y, count);
}

void hc_values_float(const hc_ease *ease, const float *x, float *y, size_t count) {
    hc_evaluate(ease, HC_VALUE, HC_FLOAT32, x, sizeof *x, y, sizeof *y, count);
}
