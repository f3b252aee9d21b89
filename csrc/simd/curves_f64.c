/* The float64 curve kernels. */
#define HC_DOUBLE 1
#include "simd/sweep.h"

hc_sweep_f32 HC_VARIANT(hc_values_f32), HC_VARIANT(hc_slopes_f32);

#define KERNELS(name, quantity)                                                                    \
    static double name(const hc_ease *ease, double x) { return piece_at(quantity, ease, x); }      \
    static void name##s(const hc_ease *ease, const double *x, double *y, size_t n) {               \
        sweep(quantity, ease, x, y, n);                                                            \
    }

KERNELS(value, HC_VALUE)
KERNELS(slope, HC_SLOPE)
KERNELS(bend, HC_BEND)
KERNELS(area, HC_AREA)

const hc_curve_kernels HC_VARIANT(hc_curves)[] = {
    [HC_VALUE] = {value, values, HC_VARIANT(hc_values_f32)},
    [HC_SLOPE] = {slope, slopes, HC_VARIANT(hc_slopes_f32)},
    [HC_BEND] = {bend, bends, NULL},
    [HC_AREA] = {area, areas, NULL},
};
