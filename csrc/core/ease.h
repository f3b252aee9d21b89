/* An easing, or any piece, mirror or rescaling of one, as one flat struct. */
#ifndef HC_EASE_H
#define HC_EASE_H

#include <stdbool.h>
#include <stddef.h>

#if defined(_MSC_VER)
#define HC_INLINE static __forceinline
#else
#define HC_INLINE static inline __attribute__((always_inline, unused))
#endif

enum {
#define FAMILY(constant, name) HC_##constant,
#include "families.def"
#undef FAMILY
    HC_FAMILY_COUNT
};

/* The value at x is (f(lerp(m, n, x)) - zero) / (one - zero), where f is the whole curve.
 * Keeping the offset and scale as the two values that map to 0 and 1 makes a mirror a swap, and
 * makes a normalised piece end on exactly 0 and 1. */
typedef struct {
    int family, mode;
    double p[4];
    double m, n;
    double zero, one;
} hc_ease;

/* 0 and 1. Clamping to constants makes gcc branch or blend; to these, it emits min and max. */
extern const double hc_unit_range[2];
extern const float hc_unit_rangef[2];

/* a + (b - a) x, which is b itself at x = 1. */
HC_INLINE double hc_lerp(double a, double b, double x) {
    double between = a + (b - a) * x;
    return x == 1 ? b : between;
}

/* Evaluates n contiguous values. y may be x itself, but must not otherwise overlap it. */
typedef void hc_sweep_f64(const hc_ease *ease, const double *x, double *y, size_t n);
typedef void hc_sweep_f32(const hc_ease *ease, const float *x, float *y, size_t n);

/* Values or slopes. `scalar` and `f64` agree bit for bit. */
typedef struct {
    double (*scalar)(const hc_ease *ease, double x);
    hc_sweep_f64 *f64;
    hc_sweep_f32 *f32;
} hc_curve_kernels;

/* Runs a kernel over float64 or float32 values that lie any number of bytes apart. */
void hc_sweep_strided(const hc_curve_kernels *kernels, const hc_ease *ease, bool single,
                      const char *x, ptrdiff_t x_stride, char *y, ptrdiff_t y_stride, size_t n);

#endif
