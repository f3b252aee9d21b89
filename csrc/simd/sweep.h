/* Values, derivatives and integrals over arrays, in the precision that HC_DOUBLE selects. */
#ifndef HC_SWEEP_H
#define HC_SWEEP_H

#include "simd/slopes.h"
#include "simd/variant.h"

#if HC_DOUBLE /* float64 computes these for both precisions */
#include "simd/areas.h"
#include "simd/bends.h"
#endif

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

HC_FN bool is_derivative(hc_quantity q) { return q == HC_SLOPE || q == HC_BEND; }

HC_FN real whole_at(hc_quantity q, int family, int mode, vec4 p, real t) {
    real inside = clamp01(t);
    if (q == HC_VALUE)
        return hc_whole(family, mode, p, inside);
    real change = hc_whole_slope(family, mode, p, inside);
#if HC_DOUBLE
    if (q == HC_AREA)
        return hc_whole_area(family, mode, p, inside);
    if (q == HC_BEND)
        change = hc_whole_bend(family, mode, p, inside);
#endif
    return abs(t - inside) > 0 ? 0 : change;
}

/* The whole curve's ratio at a piece's x. For a derivative, an x outside [0, 1] stays outside. */
HC_FN real ratio_at(hc_quantity q, real m, real n, real x) {
    real ratio = m + (n - m) * clamp01(x);
    ratio = x >= 1 ? n : ratio;
    return is_derivative(q) && abs(x - clamp01(x)) > 0 ? x : ratio;
}

/* The piece's value or derivative from the whole curve's. Adding 0 turns -0 into 0. */
HC_FN real rescale(hc_quantity q, const hc_ease *ease, real y) {
    real span = real(ease->one - ease->zero), stretch = real(ease->n - ease->m) / span;
    if (q == HC_BEND)
        stretch *= real(ease->n - ease->m);
    if (is_derivative(q)) /* a constant piece has none, even on a vertical tangent */
        return (stretch == 0 ? min(1, max(-1, y)) : y) * stretch + 0;
    return (y - real(ease->zero)) / span + 0;
}

HC_FN bool is_cut(const hc_ease *ease) { return ease->m != 0 || ease->n != 1; }

HC_FN bool is_rescaled(hc_quantity q, const hc_ease *ease) {
    return q != HC_AREA &&
           (ease->zero != 0 || ease->one != 1 || (is_derivative(q) && is_cut(ease)));
}

/* A value or a derivative of a piece; of areas, that of its whole curve. */
HC_FN real through_piece(hc_quantity q, const hc_ease *ease, real x) {
    real t = is_cut(ease) ? ratio_at(q, real(ease->m), real(ease->n), x) : x;
    real y = whole_at(q, ease->family, ease->mode, parameters(ease), t);
    return is_rescaled(q, ease) ? rescale(q, ease, y) : y;
}

/* What turns the whole curve's areas into a piece's integral. */
typedef struct {
    real at_start, gain, lowering, first, last;
} integrator;

static inline integrator integrator_of(const hc_ease *ease) {
    double span = ease->one - ease->zero;
    return (integrator){through_piece(HC_AREA, ease, 0), real(1 / ((ease->n - ease->m) * span)),
                        real(ease->zero / span), real(hc_value(ease, 0)), real(hc_value(ease, 1))};
}

HC_FN real integral_to(integrator in, real x, real area) {
    real inside = clamp01(x), beyond = real(hc_area_beyond(x - inside, in.first, in.last));
    return hc_mad(area - in.at_start, in.gain, hc_mad(-in.lowering, inside, beyond));
}

HC_FN real piece_at(hc_quantity q, const hc_ease *ease, real x) {
    real y = through_piece(q, ease, x);
    return q == HC_AREA ? integral_to(integrator_of(ease), x, y) : y;
}

/* Whole groups of values. `t` is the whole curve's ratio at each of a piece's `x`. */
typedef struct {
    const real *x, *t;
    real *y;
    size_t groups;
    integrator in;
} block;

HC_FN void whole_loop(hc_quantity q, int family, int mode, vec4 p, block b) {
    HC_INDEPENDENT
    for (size_t i = 0; i < b.groups * LANES; i++) {
        real y = whole_at(q, family, mode, p, b.t[i]);
        b.y[i] = q == HC_AREA ? integral_to(b.in, b.x[i], y) : y;
    }
}

/* One loop for each mode, so that the mode is a constant inside it. */
HC_FN void mode_loop(hc_quantity q, int family, const hc_ease *ease, block b) {
    vec4 p = parameters(ease);
    if (ease->mode == HC_IN)
        whole_loop(q, family, HC_IN, p, b);
    else if (ease->mode == HC_OUT)
        whole_loop(q, family, HC_OUT, p, b);
    else if (ease->mode == HC_IN_OUT)
        whole_loop(q, family, HC_IN_OUT, p, b);
    else
        whole_loop(q, family, HC_OUT_IN, p, b);
}

typedef void family_loop(const hc_ease *ease, const block *b);

#define LOOP(name, quantity, constant)                                                             \
    static void name##_##quantity(const hc_ease *ease, const block *b) {                           \
        mode_loop(HC_##quantity, HC_##constant, ease, *b);                                         \
    }
#if HC_DOUBLE
#define EACH_QUANTITY(X, name, constant)                                                           \
    X(name, VALUE, constant)                                                                       \
    X(name, SLOPE, constant) X(name, BEND, constant) X(name, AREA, constant)
#else
#define EACH_QUANTITY(X, name, constant) X(name, VALUE, constant) X(name, SLOPE, constant)
#endif
#define LOOP_NAME(name, quantity, constant) [HC_##quantity] = name##_##quantity,

#define FAMILY(constant, name, ...) EACH_QUANTITY(LOOP, name, constant)
#include "core/families.def"
#undef FAMILY

static family_loop *const LOOPS[HC_FAMILY_COUNT][HC_AREA + 1] = {
#define FAMILY(constant, name, ...) {EACH_QUANTITY(LOOP_NAME, name, constant)},
#include "core/families.def"
#undef FAMILY
};

/* A piece is up to three passes over a block that stays in the first-level cache. */
HC_FN void sweep_block(hc_quantity q, const hc_ease *ease, integrator in, const real *x, real *y,
                       size_t groups) {
    _Alignas(CACHE_LINE) real ratios[BLOCK];
    if (is_cut(ease)) {
        real m = real(ease->m), n = real(ease->n);
        for (size_t i = 0; i < groups * LANES; i++)
            ratios[i] = ratio_at(q, m, n, x[i]);
    }
    LOOPS[ease->family][q](ease, &(block){x, is_cut(ease) ? ratios : x, y, groups, in});
    if (is_rescaled(q, ease)) {
        hc_ease unaliased = *ease;
        for (size_t i = 0; i < groups * LANES; i++)
            y[i] = rescale(q, &unaliased, y[i]);
    }
}

/* Fewer than LANES values. */
HC_FN void sweep_few(hc_quantity q, const hc_ease *ease, integrator in, const real *x, real *y,
                     size_t n) {
    if (!n)
        return;
    real padded[LANES] = {0};
    memcpy(padded, x, n * sizeof(real));
    sweep_block(q, ease, in, padded, padded, 1);
    memcpy(y, padded, n * sizeof(real));
}

/* A long array starts with a few values, so that no later store straddles two cache lines. */
HC_FN void sweep(hc_quantity q, const hc_ease *ease, const real *x, real *y, size_t n) {
    integrator in = q == HC_AREA ? integrator_of(ease) : (integrator){0};
    size_t head = n > BLOCK ? (0 - (uintptr_t)y) % CACHE_LINE / sizeof(real) : 0;
    size_t end = n - (n - head) % LANES;
    sweep_few(q, ease, in, x, y, head);
    for (size_t at = head; at < end; at += BLOCK)
        sweep_block(q, ease, in, x + at, y + at, (end - at < BLOCK ? end - at : BLOCK) / LANES);
    sweep_few(q, ease, in, x + end, y + end, n - end);
}

#endif
