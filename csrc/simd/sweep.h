/* Values and slopes over arrays, in the precision that HC_DOUBLE selects. */
#ifndef HC_SWEEP_H
#define HC_SWEEP_H

#include "simd/slopes.h"
#include "simd/variant.h"

/* Loops run over whole groups of LANES values, so that they need no scalar tail. */
enum { LANES = 16, BLOCK = 512, CACHE_LINE = 64 };

HC_FN real clamp01(real x) {
    return min(HC_LIBM(hc_unit_range)[1], max(HC_LIBM(hc_unit_range)[0], x));
}

HC_FN vec4 parameters(const hc_ease *ease) {
    const double *p = ease->p;
    double lost = !HC_DOUBLE && ease->family == HC_ELASTIC ? p[0] - (double)real(p[0]) : 0;
    return vec4(real(p[0]), real(p[1] + lost), real(p[2]), real(p[3]));
}

HC_FN real whole_at(bool slope, int family, int mode, vec4 p, real t) {
    real inside = clamp01(t);
    if (!slope)
        return hc_whole(family, mode, p, inside);
    real steepness = hc_whole_slope(family, mode, p, inside);
    return abs(t - inside) > 0 ? 0 : steepness;
}

/* The whole curve's ratio at a piece's x. For a slope, an x outside [0, 1] stays outside. */
HC_FN real ratio_at(bool slope, real m, real n, real x) {
    real ratio = m + (n - m) * clamp01(x);
    ratio = x >= 1 ? n : ratio;
    return slope && abs(x - clamp01(x)) > 0 ? x : ratio;
}

/* The piece's value or slope from the whole curve's. Adding 0 turns -0 into 0. */
HC_FN real rescale(bool slope, const hc_ease *ease, real y) {
    real span = real(ease->one - ease->zero), stretch = real(ease->n - ease->m) / span;
    if (slope) /* a constant piece has no slope, even on a vertical tangent */
        return (stretch == 0 ? min(1, max(-1, y)) : y) * stretch + 0;
    return (y - real(ease->zero)) / span + 0;
}

HC_FN bool is_cut(const hc_ease *ease) { return ease->m != 0 || ease->n != 1; }

HC_FN bool is_rescaled(bool slope, const hc_ease *ease) {
    return ease->zero != 0 || ease->one != 1 || (slope && is_cut(ease));
}

HC_FN real piece_at(bool slope, const hc_ease *ease, real x) {
    real t = is_cut(ease) ? ratio_at(slope, real(ease->m), real(ease->n), x) : x;
    real y = whole_at(slope, ease->family, ease->mode, parameters(ease), t);
    return is_rescaled(slope, ease) ? rescale(slope, ease, y) : y;
}

HC_FN void whole_loop(bool slope, int family, int mode, vec4 p, const real *t, real *y,
                      size_t groups) {
    HC_INDEPENDENT
    for (size_t i = 0; i < groups * LANES; i++)
        y[i] = whole_at(slope, family, mode, p, t[i]);
}

/* One loop for each mode, so that the mode is a constant inside it. */
HC_FN void mode_loop(bool slope, int family, const hc_ease *ease, const real *t, real *y,
                     size_t groups) {
    vec4 p = parameters(ease);
    if (ease->mode == HC_IN)
        whole_loop(slope, family, HC_IN, p, t, y, groups);
    else if (ease->mode == HC_OUT)
        whole_loop(slope, family, HC_OUT, p, t, y, groups);
    else if (ease->mode == HC_IN_OUT)
        whole_loop(slope, family, HC_IN_OUT, p, t, y, groups);
    else
        whole_loop(slope, family, HC_OUT_IN, p, t, y, groups);
}

typedef void family_loop(const hc_ease *ease, const real *t, real *y, size_t groups);

#define FAMILY(constant, name, ...)                                                                \
    static void name##_values(const hc_ease *ease, const real *t, real *y, size_t groups) {        \
        mode_loop(false, HC_##constant, ease, t, y, groups);                                       \
    }                                                                                              \
    static void name##_slopes(const hc_ease *ease, const real *t, real *y, size_t groups) {        \
        mode_loop(true, HC_##constant, ease, t, y, groups);                                        \
    }
#include "core/families.def"
#undef FAMILY

static family_loop *const LOOPS[HC_FAMILY_COUNT][2] = {
#define FAMILY(constant, name, ...) {name##_values, name##_slopes},
#include "core/families.def"
#undef FAMILY
};

/* A piece is up to three passes over a block that stays in the first-level cache. */
HC_FN void sweep_block(bool slope, const hc_ease *ease, const real *x, real *y, size_t groups) {
    if (is_cut(ease)) {
        real m = real(ease->m), n = real(ease->n);
        HC_INDEPENDENT
        for (size_t i = 0; i < groups * LANES; i++)
            y[i] = ratio_at(slope, m, n, x[i]);
        x = y;
    }
    LOOPS[ease->family][slope](ease, x, y, groups);
    if (is_rescaled(slope, ease)) {
        hc_ease unaliased = *ease;
        for (size_t i = 0; i < groups * LANES; i++)
            y[i] = rescale(slope, &unaliased, y[i]);
    }
}

/* Fewer than LANES values. */
HC_FN void sweep_few(bool slope, const hc_ease *ease, const real *x, real *y, size_t n) {
    if (!n)
        return;
    real padded[LANES] = {0};
    memcpy(padded, x, n * sizeof(real));
    sweep_block(slope, ease, padded, padded, 1);
    memcpy(y, padded, n * sizeof(real));
}

/* A long array starts with a few values, so that no later store straddles two cache lines. */
HC_FN void sweep(bool slope, const hc_ease *ease, const real *x, real *y, size_t n) {
    size_t head = n > BLOCK ? (0 - (uintptr_t)y) % CACHE_LINE / sizeof(real) : 0;
    size_t end = n - (n - head) % LANES;
    sweep_few(slope, ease, x, y, head);
    for (size_t at = head; at < end; at += BLOCK)
        sweep_block(slope, ease, x + at, y + at, (end - at < BLOCK ? end - at : BLOCK) / LANES);
    sweep_few(slope, ease, x + end, y + end, n - end);
}

#endif
