// 1 - cos(pi z / 2) for z in [-1, 1], exact at 0 and 1.
// Largest error: 4e-16 in double, 2e-7 in float. csrc/fit_polynomials.py prints the coefficients.
HC_FN real hc_versine(real z) {
    real w = z * z;
    real w2 = w * w;
#if HC_DOUBLE
    real even = hc_mad(w2, 6.3317744448732788e-11, 4.6476431737358344e-07);
    real odd = hc_mad(w2, -6.3189839135998717e-09, -2.4737275773497334e-05);
    even = hc_mad(w2, hc_mad(w2, even, 0.00089452299837631578), 0.23370055013616978);
    odd = hc_mad(w2, odd, -0.019968957764872036);
#else
    real even = hc_mad(w2, real(0.000893956074), real(0.233700547));
    real odd = hc_mad(w2, real(-2.38249186e-05), real(-0.0199688446));
#endif
    return hc_mad(w - w2, hc_mad(w, odd, even), w);
}

// cos(2 pi turn) for turn in [-1/2, 1/2], by the double-angle identity.
HC_FN real hc_cos_turn(real turn) {
    real v = hc_versine(turn + turn);
    return hc_mad(v + v, v - real(2), real(1));
}
