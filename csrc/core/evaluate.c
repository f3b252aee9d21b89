/* Feeds numbers of any stride to the contiguous kernels. */
#include <math.h>

#include "core/isa.h"
#include "core/slivers.h"

enum { BLOCK = 256 };

const double hc_unit_range[2] = {0, 1};
const float hc_unit_rangef[2] = {0, 1};

/* Rescaling magnifies float32's rounding, and a huge parameter overflows it or its phase.
 * Steps must fall at the same ratios in either precision. */
static bool needs_double(const hc_ease *ease) {
    double largest = fmax(fabs(ease->p[0]), fmax(fabs(ease->p[1]), fabs(ease->p[3])));
    return fabs(ease->one - ease->zero) != 1 || largest > 1000 || ease->family == HC_STEPS;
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
    const hc_curve_kernels *kernels = &hc_kernels()->curves[quantity];
    hc_sweep_f64 *f64 = quantity == HC_AREA && hc_is_sliver(ease) ? hc_sliver_areas : kernels->f64;
    const char *x = from;
    char *y = to;
    bool single = precision == HC_FLOAT32;
    ptrdiff_t size = single ? sizeof(float) : sizeof(double);
    bool contiguous = x_stride == size && y_stride == size;
    if (single && (!kernels->f32 || needs_double(ease))) {
        THROUGH_BLOCKS(float, double, f64)
    } else if (single && contiguous) {
        kernels->f32(ease, (const float *)x, (float *)y, n);
    } else if (single) {
        THROUGH_BLOCKS(float, float, kernels->f32)
    } else if (contiguous) {
        f64(ease, (const double *)x, (double *)y, n);
    } else {
        THROUGH_BLOCKS(double, double, f64)
    }
}

double hc_value(const hc_ease *ease, double x) {
    return hc_kernels()->curves[HC_VALUE].scalar(ease, x);
}
double hc_slope(const hc_ease *ease, double x) {
    return hc_kernels()->curves[HC_SLOPE].scalar(ease, x);
}

double hc_quantity_at(const hc_ease *ease, hc_quantity quantity, double x) {
    if (quantity != HC_AREA || !hc_is_sliver(ease))
        return hc_kernels()->curves[quantity].scalar(ease, x);
    hc_sliver_areas(ease, &x, &x, 1);
    return x;
}

void hc_values(const hc_ease *ease, const double *x, double *y, size_t count) {
    hc_evaluate(ease, HC_VALUE, HC_FLOAT64, x, sizeof *x, y, sizeof *y, count);
}

void hc_values_float(const hc_ease *ease, const float *x, float *y, size_t count) {
    hc_evaluate(ease, HC_VALUE, HC_FLOAT32, x, sizeof *x, y, sizeof *y, count);
}

static double item(hc_strided numbers, size_t i) {
    return *(const double *)((const char *)numbers.first + (ptrdiff_t)i * numbers.stride);
}

void hc_piece_values(const hc_ease *ease, hc_strided m, hc_strided n, hc_strided x, double *y,
                     size_t count) {
    hc_ease piece = *ease, whole = *ease;
    if (count == 1 || (count && !m.stride && !n.stride)) {
        hc_sub(ease, *m.first, *n.first, &piece);
        if (count == 1)
            *y = hc_value(&piece, *x.first);
        else
            hc_evaluate(&piece, HC_VALUE, HC_FLOAT64, x.first, x.stride, y, sizeof *y, count);
        return;
    }
    whole.m = 0;
    whole.n = 1;
    for (size_t done = 0; done < count; done += BLOCK) {
        size_t stop = count - done < BLOCK ? count : done + BLOCK;
        for (size_t i = done; i < stop; i++) {
            double share = item(x, i) < 0 ? 0 : item(x, i) > 1 ? 1 : item(x, i);
            y[i] = hc_lerp(hc_lerp(ease->m, ease->n, item(m, i)),
                           hc_lerp(ease->m, ease->n, item(n, i)), share);
        }
        hc_values(&whole, y + done, y + done, stop - done);
    }
}
