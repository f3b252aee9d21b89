// Every mode is a reflection of its family's `in` curve. Flipping bit 0 swaps `in` and `out`.
#define HC_IN 0
#define HC_OUT 1
#define HC_IN_OUT 2
#define HC_OUT_IN 3

// The ratio at which a mode reads the `in` curve. hc_fold(mode ^ 1, t) is 1 minus that.
HC_FN real hc_fold(int mode, real t) {
    real rest = real(1) - t;
    real halved = mode == HC_IN_OUT ? real(2) * min(t, rest) : abs(hc_mad(real(2), t, real(-1)));
    return mode == HC_IN ? t : mode == HC_OUT ? rest : halved;
}

// The mode's value at t, from the value y of the `in` curve at hc_fold(mode, t).
HC_FN real hc_unfold(int mode, real t, real y) {
    real low = mode == HC_IN_OUT ? real(0.5) * y : hc_mad(real(-0.5), y, real(0.5));
    real halved = t < real(0.5) ? low : real(1) - low;
    return mode == HC_IN ? y : mode == HC_OUT ? real(1) - y : halved;
}

// A whole curve at a ratio in [0, 1]. hc_family, which picks the formula, comes from families.def.
HC_FN real hc_whole(int family, int mode, vec4 p, real t) {
    return hc_unfold(mode, t, hc_family(family, hc_fold(mode, t), hc_fold(mode ^ 1, t), p));
}
