/* The slope of each family's `in` curve, with the arguments of shaders/families.glsl.
 * At a jump it is the slope of the formula beside it. */
#ifndef HC_SLOPES_H
#define HC_SLOPES_H

#include "simd/formulas.h"

#define HC_PI real(3.141592653589793)
#define HC_DECAY real(6.931471805599453) /* the slope of ln 2^(10 t) */

/* sin(2 pi turn) for turn in [-1/2, 1/2]. */
HC_FN real hc_sin_turn(real turn) {
    return HC_LIBM(copysign)(1 - hc_versine(abs(hc_mad(4, abs(turn), -1))), turn);
}

HC_FN real hc_steps_slope(real t, real rest, vec4 p) { return t * 0; }
HC_FN real hc_linear_slope(real t, real rest, vec4 p) { return hc_mad(t, 0, 1); }
HC_FN real hc_sine_slope(real t, real rest, vec4 p) { return HC_PI / 2 * (1 - hc_versine(rest)); }
HC_FN real hc_quad_slope(real t, real rest, vec4 p) { return 2 * t; }
HC_FN real hc_cubic_slope(real t, real rest, vec4 p) { return 3 * t * t; }
HC_FN real hc_quart_slope(real t, real rest, vec4 p) { return (4 * t) * (t * t); }
HC_FN real hc_quint_slope(real t, real rest, vec4 p) { return 5 * (t * t) * (t * t); }
HC_FN real hc_root_slope(real t, real rest, vec4 p) { return real(0.5) / sqrt(abs(t)); }
HC_FN real hc_circ_slope(real t, real rest, vec4 p) { return t / sqrt(abs(hc_mad(rest, t, rest))); }
HC_FN real hc_back_slope(real t, real rest, vec4 p) { return t * hc_mad(3 * p.x + 3, t, -2 * p.x); }
HC_FN real hc_expo_slope(real t, real rest, vec4 p) { return HC_DECAY * hc_exp2(-10, rest); }

HC_FN real hc_power_slope(real t, real rest, vec4 p) {
    real limit = HC_DOUBLE ? 1000 : 120;
    real slope = p.x * hc_exp2(1, min(limit, max(-limit, (p.x - 1) * hc_log2(t))));
    real at_zero = p.x < 1 ? real(INFINITY) : 0;
    return t <= 0 ? at_zero : slope;
}

HC_FN real hc_elastic_slope(real t, real rest, vec4 p) {
    real turn = hc_elastic_turn(rest, p);
    return hc_exp2(-10, rest) *
           hc_mad(2 * HC_PI * p.x, hc_sin_turn(turn), HC_DECAY * hc_cos_turn(turn));
}

/* The centre of bounce's hop at z = 2.75 rest. At a corner it is that of the smaller hop. */
HC_FN real hc_hop_centre(real z) {
    real centre = z < 1 ? 0 : real(1.5);
    centre = z < 2 ? centre : real(2.25);
    return z < real(2.5) ? centre : real(2.625);
}

HC_FN real hc_bounce_slope(real t, real rest, vec4 p) {
    real z = real(2.75) * rest;
    return real(5.5) * (z - hc_hop_centre(z));
}

/* y'(s) / x'(s), by l'Hopital's rule where a control point lies on an end. */
HC_FN real hc_bezier_slope(real t, real rest, vec4 p) {
    real anchor = hc_bezier_anchor(t, p);
    vec4 x = hc_taylor(p.x, p.z, anchor), y = hc_taylor(p.y, p.w, anchor);
    real d = hc_bezier_step(t, x);
    real run = hc_mad(d, hc_mad(d, 3 * x.w, 2 * x.z), x.y);
    real rise = hc_mad(d, hc_mad(d, 3 * y.w, 2 * y.z), y.y);
    real inward = t < real(0.5) ? 1 : -1;
    bool first_fails = abs(run) + abs(rise) == 0, second_fails = abs(x.z) + abs(y.z) == 0;
    run = first_fails ? (second_fails ? x.w : x.z) : run;
    rise = first_fails ? (second_fails ? y.w : inward * y.z) : rise;
    return rise / abs(run);
}

/* A reflection in both axes keeps the slope, so no mode has anything to unfold. */
HC_FN real hc_whole_slope(int family, int mode, vec4 p, real t) {
    switch (family) {
#define FAMILY(constant, name, ...)                                                                \
    case HC_##constant:                                                                            \
        return hc_##name##_slope(hc_fold(mode, t), hc_fold(mode ^ 1, t), p);
#include "core/families.def"
#undef FAMILY
    default:
        return t;
    }
}

#endif
