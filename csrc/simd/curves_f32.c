/* The float32 curve kernels. */
#define HC_DOUBLE 0
#include "simd/sweep.h"

void HC_VARIANT(hc_values_f32)(const hc_ease *ease, const float *x, float *y, size_t n) {
    sweep(HC_VALUE, ease, x, y, n);
}

void HC_VARIANT(hc_slopes_f32)(const hc_ease *ease, const float *x, float *y, size_t n) {
    sweep(HC_SLOPE, ease, x, y, n);
}
