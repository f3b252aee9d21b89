/* The second derivative of each family's `in` curve, with the arguments of shaders/families.glsl.
 * At a jump or a corner it is that of the formula beside it. */
#ifndef HC_BENDS_H
#define HC_BENDS_H

#include "simd/slopes.h"

HC_FN real hc_linear_bend(real t, real rest, vec4 p) { return t * 0; }
HC_FN real hc_steps_bend(real t, real rest, vec4 p) { return t * 0; }
HC_FN real hc_sine_bend(real t, real rest, vec4 p) {
    return HC_PI * HC_PI / 4 * (1 - hc_versine(t));
}
HC_FN real hc_quad_bend(real t, real rest, vec4 p) { return hc_mad(t, 0, 2); }
HC_FN real hc_cubic_bend(real t, real rest, vec4 p) { return 6 * t; }
HC_FN real hc_quart_bend(real t, real rest, vec4 p) { return 12 * t * t; }
HC_FN real hc_quint_bend(real t, real rest, vec4 p) { return (20 * t) * (t * t); }
HC_FN real hc_root_bend(real t, real rest, vec4 p) { return real(-0.25) / (abs(t) * sqrt(abs(t))); }
HC_FN real hc_back_bend(real t, real rest, vec4 p) { return hc_mad(6 * p.x + 6, t, -2 * p.x); }
HC_FN real hc_bounce_bend(real t, real rest, vec4 p) {
    return hc_mad(t, 0, real(-2 * 2.75 * 2.75));
}
HC_FN real hc_expo_bend(real t, real rest, vec4 p) { return HC_DECAY * hc_expo_slope(t, rest, p); }

HC_FN real hc_circ_bend(real t, real rest, vec4 p) {
    real square = abs(hc_mad(rest, t, rest));
    return 1 / (square * sqrt(square));
}

/* The slope is the rate times a power of one less. */
HC_FN real hc_power_bend(real t, real rest, vec4 p) {
    real bend = p.x * hc_power_slope(t, rest, vec4(p.x - 1, 0, 0, 0));
    return t <= 0 && p.x < 1 ? real(-INFINITY) : bend;
}

HC_FN real hc_elastic_bend(real t, real rest, vec4 p) {
    real turn = hc_elastic_turn(rest, p), w = 2 * HC_PI * p.x;
    real wave = hc_mad(2 * HC_DECAY * w, hc_sin_turn(turn),
                       (HC_DECAY * HC_DECAY - w * w) * hc_cos_turn(turn));
    return hc_exp2(-10, rest) * wave;
}

/* (x' y'' - y' x'') / x'^3. Where x' is 0, that is infinite with the sign that it has just inside,
 * unless the curve is a straight line. */
HC_FN real hc_bezier_bend(real t, real rest, vec4 p) {
    real anchor = hc_bezier_anchor(t, p);
    vec4 x = hc_taylor(p.x, p.z, anchor), y = hc_taylor(p.y, p.w, anchor);
    real d = hc_bezier_step(t, x);
    real run = abs(hc_mad(d, hc_mad(d, 3 * x.w, 2 * x.z), x.y));
    d = run == 0 ? (t < real(0.5) ? real(1e-30) : real(-1e-30)) : d;
    real higher = hc_mad(d, x.z * y.w - y.z * x.w, x.y * y.w - y.y * x.w);
    real cross = hc_mad(6 * d, higher, 2 * (x.y * y.z - y.y * x.z));
    return cross == 0 ? t * 0 : cross / (run * run * run);
}

/* A reflected half bends the other way, and a halved one twice as much. */
HC_FN real hc_whole_bend(int family, int mode, vec4 p, real t) {
    real first_half = mode == HC_IN_OUT ? 2 : -2;
    real factor = mode == HC_IN    ? 1
                  : mode == HC_OUT ? -1
                  : t < real(0.5)  ? first_half
                                   : -first_half;
    switch (family) {
#define FAMILY(constant, name, ...)                                                                \
    case HC_##constant:                                                                            \
        return factor * hc_##name##_bend(hc_fold(mode, t), hc_fold(mode ^ 1, t), p) + 0;
#include "core/families.def"
#undef FAMILY
    default:
        return t;
    }
}

#endif
