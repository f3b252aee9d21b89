/* An antiderivative of each family's `in` curve, with the arguments of shaders/families.glsl.
 * Only its differences are used, so its constant is whatever is quickest. */
#ifndef HC_AREAS_H
#define HC_AREAS_H

#include "simd/slopes.h"

HC_FN real hc_linear_area(real t, real rest, vec4 p) { return t * t / 2; }
HC_FN real hc_sine_area(real t, real rest, vec4 p) {
    return hc_mad(2 / HC_PI, hc_versine(rest), t);
}
HC_FN real hc_quad_area(real t, real rest, vec4 p) { return (t * t) * (t * real(1.0 / 3)); }
HC_FN real hc_cubic_area(real t, real rest, vec4 p) { return (t * t) * (t * t) / 4; }
HC_FN real hc_quart_area(real t, real rest, vec4 p) { return (t * t) * (t * t) * (t * real(0.2)); }
HC_FN real hc_quint_area(real t, real rest, vec4 p) {
    return (t * t) * (t * t) * (t * t * real(1.0 / 6));
}
HC_FN real hc_root_area(real t, real rest, vec4 p) { return real(2.0 / 3) * t * sqrt(t); }
HC_FN real hc_power_area(real t, real rest, vec4 p) {
    return hc_power(t, rest, p) * (t * (1 / (p.x + 1)));
}

HC_FN real hc_back_area(real t, real rest, vec4 p) {
    return t * t * t * hc_mad((p.x + 1) / 4, t, -p.x / 3);
}

HC_FN real hc_expo_area(real t, real rest, vec4 p) {
    return hc_mad(1 / HC_DECAY, hc_exp2(-10, rest), -p.x * t);
}

HC_FN real hc_elastic_area(real t, real rest, vec4 p) {
    real turn = hc_elastic_turn(rest, p), w = 2 * HC_PI * p.x;
    real share = 1 / (HC_DECAY * HC_DECAY + w * w);
    return hc_exp2(-10, rest) *
           hc_mad(-w * share, hc_sin_turn(turn), HC_DECAY * share * hc_cos_turn(turn));
}

/* How far past pi / 4 the first-quadrant angle with this sine and cosine lies. It is within an
 * eighth of pi of one of two angles, and there a short polynomial gives its arcsine. Largest error:
 * 4e-16. */
HC_FN real hc_angle(real sine, real cosine) {
    real v = hc_mad(min(sine, cosine), 0.9238795325112867, -0.3826834323650898 * max(sine, cosine));
    real w = v * v, w2 = w * w;
    real c01 = hc_mad(w, 0.16666666666686117, 0.99999999999999989);
    real c23 = hc_mad(w, 0.044642860937728158, 0.074999999956314192);
    real c45 = hc_mad(w, 0.022376349889349979, 0.030381777639785498);
    real c67 = hc_mad(w, 0.014555495328257586, 0.01728913316696655);
    real c89 = hc_mad(w, 0.018983325217136561, 0.0083176660529950628);
    real q = hc_mad(w2 * w2, hc_mad(w2, hc_mad(w2, c89, c67), c45), hc_mad(w2, c23, c01));
    return copysign(hc_mad(-v, q, HC_PI / 8), sine - cosine);
}

HC_FN real hc_circ_area(real t, real rest, vec4 p) {
    real cosine = sqrt(hc_mad(rest, t, rest));
    return hc_mad(real(-0.5), hc_mad(t, cosine, hc_angle(t, cosine)), t);
}

/* The hop that t lies on: the area up to its centre, counted from t = 1, and then its own. */
HC_FN real hc_bounce_area(real t, real rest, vec4 p) {
    real z = real(2.75) * rest, off = z - hc_hop_centre(z);
    real height = z < 1 ? 1 : real(1.0 / 4), before = z < 1 ? 0 : real(3.0 / 4);
    height = z < 2 ? height : real(1.0 / 16);
    before = z < 2 ? before : real(27.0 / 32);
    height = z < real(2.5) ? height : real(1.0 / 64);
    before = z < real(2.5) ? before : real(219.0 / 256);
    return real(-1 / 2.75) * hc_mad(off, hc_mad(off * off, real(-1.0 / 3), height), before);
}

/* The integral of y(s) x'(s), a polynomial in the Bezier parameter s. */
HC_FN real hc_bezier_area(real t, real rest, vec4 p) {
    real anchor = hc_bezier_anchor(t, p);
    real s = anchor + hc_bezier_step(t, hc_taylor(p.x, p.z, anchor));
    vec4 x = hc_taylor(p.x, p.z, 0), y = hc_taylor(p.y, p.w, 0);
    real sum = y.w * x.w / 2;
    sum = hc_mad(s, sum, (3 * y.z * x.w + 2 * y.w * x.z) / 5);
    sum = hc_mad(s, sum, (3 * y.y * x.w + 2 * y.z * x.z + y.w * x.y) / 4);
    sum = hc_mad(s, sum, (2 * y.y * x.z + y.z * x.y) / 3);
    return s * s * hc_mad(s, sum, y.y * x.y / 2);
}

HC_FN real hc_steps_area(real t, real rest, vec4 p) {
    real passed = hc_floor(t * p.x);
    return hc_mad(passed, hc_mad(passed + 1, real(-0.5) / p.x, t), p.y * t) * (1 / p.z);
}

HC_FN real hc_family_area(int family, real t, real rest, vec4 p) {
    switch (family) {
#define FAMILY(constant, name, ...)                                                                \
    case HC_##constant:                                                                            \
        return hc_##name##_area(t, rest, p);
#include "core/families.def"
#undef FAMILY
    default:
        return t;
    }
}

/* hc_unfold, integrated. Reflecting in both axes keeps the sign, and halving takes a quarter. */
HC_FN real hc_whole_area(int family, int mode, vec4 p, real t) {
    real area = hc_family_area(family, hc_fold(mode, t), hc_fold(mode ^ 1, t), p);
    real beneath = mode == HC_IN_OUT ? max(0, t - real(0.5)) : t / 2;
    return mode == HC_IN ? area : mode == HC_OUT ? t + area : hc_mad(real(0.25), area, beneath);
}

#endif
