// The `in` curve of each family, at a ratio t in [0, 1] with parameters p.
//
// `rest` is 1 - t. Callers pass both, the smaller one exactly, so that a reflected curve loses no
// digits. Comparisons are written so that a NaN ratio gives NaN.

HC_FN real hc_linear(real t, real rest, vec4 p) { return t; }
HC_FN real hc_sine(real t, real rest, vec4 p) { return hc_versine(t); }
HC_FN real hc_quad(real t, real rest, vec4 p) { return t * t; }
HC_FN real hc_cubic(real t, real rest, vec4 p) { return t * t * t; }
HC_FN real hc_quart(real t, real rest, vec4 p) { return (t * t) * (t * t); }
HC_FN real hc_quint(real t, real rest, vec4 p) { return (t * t) * (t * t) * t; }
HC_FN real hc_root(real t, real rest, vec4 p) { return sqrt(t); }
HC_FN real hc_circ(real t, real rest, vec4 p) { return real(1) - sqrt(hc_mad(rest, t, rest)); }

// p.x: overshoot.
HC_FN real hc_back(real t, real rest, vec4 p) { return t * t * hc_mad(-p.x, rest, t); }

// p.x: rate.
HC_FN real hc_power(real t, real rest, vec4 p) {
    real y = hc_exp2(real(1), max(HC_DOUBLE == 1 ? real(-1000) : real(-120), p.x * hc_log2(t)));
    return t <= real(0) ? real(0) : y;
}

// p.x: how far the curve is lowered, which is 0.001 in cocos and otherwise 0.
HC_FN real hc_expo(real t, real rest, vec4 p) {
    real y = hc_exp2(real(-10), rest) - p.x;
    return t <= real(0) ? real(0) : y;
}

// How far elastic is from a crest, in turns. p.x + p.y is the frequency 1 / period, in two parts
// because a short period magnifies every rounding error in the phase.
HC_FN real hc_elastic_turn(real rest, vec4 p) {
    real phase = rest * p.x;
    return (phase - hc_round(phase)) + hc_mad(rest, p.y, hc_product_error(rest, p.x));
}

HC_FN real hc_elastic(real t, real rest, vec4 p) {
    real y = hc_exp2(real(-10), rest) * hc_cos_turn(hc_elastic_turn(rest, p));
    return t <= real(0) ? real(0) : y;
}

// One of bounce's four parabolas. Each is as high as the square of its half-width.
HC_FN real hc_hop(real rest, real centre, real radius) {
    real off = hc_mad(real(2.75), rest, -centre);
    return hc_mad(-off, off, radius * radius);
}

HC_FN real hc_bounce(real t, real rest, vec4 p) {
    return max(max(hc_hop(rest, real(0), real(1)), hc_hop(rest, real(1.5), real(0.5))),
               max(hc_hop(rest, real(2.25), real(0.25)), hc_hop(rest, real(2.625), real(0.125))));
}

HC_FN real hc_floor(real x) {
    real nearest = hc_round(x);
    return nearest > x ? nearest - real(1) : nearest;
}

// p.x: the steps. p.y: 1 if it jumps at its start. p.z: the jumps in all.
HC_FN real hc_steps(real t, real rest, vec4 p) { return min(p.z, hc_floor(t * p.x) + p.y) / p.z; }

// The Taylor coefficients at s of the cubic Bezier coordinate with control values 0, a, b, 1.
HC_FN vec4 hc_taylor(real a, real b, real s) {
    real r = real(1) - s;
    return vec4(s * (real(3) * r * (r * a + s * b) + s * s),
                real(3) * (r * r * a + real(2) * r * s * (b - a) + s * s * (real(1) - b)),
                real(3) * (r * (b - a - a) + s * (real(1) - b - b + a)),
                real(1) + real(3) * (a - b));
}

// The Bezier parameter from which x(s) runs to t with growing speed: 0, 1 or its inflection.
// Solving from there converges fast even where x'(s) is 0, which is a vertical tangent.
HC_FN real hc_bezier_anchor(real t, vec4 p) {
    real first = hc_taylor(p.x, p.z, real(0)).z;
    real last = hc_taylor(p.x, p.z, real(1)).z;
    real fastest_end = first + last >= real(0) ? real(1) : real(0);
    real turn = first * last < real(0) ? first / (first - last) : fastest_end;
    real nearer_end = t < hc_taylor(p.x, p.z, turn).x ? real(0) : real(1);
    return max(first, -last) < real(0) ? turn : nearer_end;
}

// One step of Halley's method on a d + b d^2 + c d^3 = gap.
HC_FN real hc_halley(real d, real a, real b, real c, real gap) {
    real miss = hc_mad(d, hc_mad(d, hc_mad(d, c, b), a), -gap);
    real bend = hc_mad(d, real(3) * c, b);
    real slope = hc_mad(d, bend + b, a);
    return d - miss * slope / max(real(HC_TINY), hc_mad(slope, slope, -miss * bend));
}

// The change of parameter that takes the cubic with Taylor coefficients x to t. The first guess,
// from the quadratic or the cubic term alone, is within 47% of it.
HC_FN real hc_bezier_step(real t, vec4 x) {
    real side = t < x.x ? real(-1) : real(1);
    real gap = abs(t - x.x);
    real a = max(real(0), x.y);
    real b = max(real(0), side * x.z);
    real d = (gap + gap) / max(real(HC_TINY), a + sqrt(hc_mad(a, a, real(4) * b * gap)));
    real cube = max(real(HC_TINY), gap) * (real(1) / max(real(HC_TINY), x.w));
    d = min(hc_exp2(hc_log2(min(real(1), cube)), real(1.0 / 3.0)), d);
    d = hc_halley(d, a, b, x.w, gap);
    d = hc_halley(d, a, b, x.w, gap);
    d = hc_halley(d, a, b, x.w, gap);
#if HC_DOUBLE
    d = hc_halley(d, a, b, x.w, gap);
#endif
    return side * d;
}

// p: the control points x1, y1, x2, y2.
HC_FN real hc_bezier(real t, real rest, vec4 p) {
    real anchor = hc_bezier_anchor(t, p);
    real d = hc_bezier_step(t, hc_taylor(p.x, p.z, anchor));
    vec4 y = hc_taylor(p.y, p.w, anchor);
    real value = hc_mad(d, hc_mad(d, hc_mad(d, y.w, y.z), y.y), y.x);
    return min(t, rest) <= real(0) ? t : value;
}
