/* The float64 curve kernels. */
#define HC_DOUBLE 1
#include "simd/sweep.h"

hc_sweep_f32 HC_VARIANT(hc_values_f32), HC_VARIANT(hc_slopes_f32);

static double value(const hc_ease *ease, double x) { return piece_at(false, ease, x); }
static double slope(const hc_ease *ease, double x) { return piece_at(true, ease, x); }

static void values(const hc_ease *ease, const double *x, double *y, size_t n) {
    sweep(false, ease, x, y, n);
}

static void slopes(const hc_ease *ease, const double *x, double *y, size_t n) {
    sweep(true, ease, x, y, n);
}

const hc_curve_kernels HC_VARIANT(hc_values) = {value, values, HC_VARIANT(hc_values_f32)};
const hc_curve_kernels HC_VARIANT(hc_slopes) = {slope, slopes, HC_VARIANT(hc_slopes_f32)};
