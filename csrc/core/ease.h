/* What the curve kernels share, and what each instruction set provides of them. */
#ifndef HC_EASE_H
#define HC_EASE_H

#include "core/compiler.h"
#include "holdcurve.h"

enum {
#define FAMILY(constant, name, ...) HC_##constant,
#include "core/families.def"
#undef FAMILY
    HC_FAMILY_COUNT
};

/* 0 and 1. Clamping to constants makes gcc branch or blend; to these, it emits min and max. */
extern const double hc_unit_range[2];
extern const float hc_unit_rangef[2];

/* a + (b - a) x, which is b itself at x = 1. */
HC_INLINE double hc_lerp(double a, double b, double x) {
    double between = a + (b - a) * x;
    return x == 1 ? b : between;
}

/* The area over a distance beyond an end, where a curve stays at its first or last value. */
HC_INLINE double hc_area_beyond(double distance, double first, double last) {
    double level = distance < 0 ? first : last;
    return level == 0 ? 0 : distance * level;
}

/* Evaluates n contiguous values. y may be x itself, but must not otherwise overlap it. */
typedef void hc_sweep_f64(const hc_ease *ease, const double *x, double *y, size_t n);
typedef void hc_sweep_f32(const hc_ease *ease, const float *x, float *y, size_t n);

/* One quantity. `scalar` and `f64` agree bit for bit. Where `f32` is NULL, float64 serves. */
typedef struct {
    double (*scalar)(const hc_ease *ease, double x);
    hc_sweep_f64 *f64;
    hc_sweep_f32 *f32;
} hc_curve_kernels;

#endif
