/* Pieces, mirrors and rescalings. The struct keeps its offset and scale as the two values that
 * become 0 and 1, so a mirror is a swap, and a normalised piece ends on exactly 0 and 1. */
#include "core/families.h"

#define HC_DOUBLE 1
#include "simd/formulas.h"

static bool is_ratio(double x) { return x >= 0 && x <= 1; }

hc_status hc_check(const hc_ease *ease) {
    bool known = ease->family >= 0 && ease->family < HC_FAMILY_COUNT && ease->mode >= HC_IN &&
                 ease->mode <= HC_OUT_IN;
    bool finite = isfinite(ease->one - ease->zero);
    for (int i = 0; i < 4; i++)
        finite = finite && isfinite(ease->p[i]);
    bool sound = is_ratio(ease->m) && is_ratio(ease->n) && ease->one != ease->zero;
    /* Bisection must find each jump, and come to an end. */
    if (ease->family == HC_STEPS)
        sound = sound && ease->mode == HC_IN && ease->p[0] >= 1 && ease->p[0] <= HC_MOST_STEPS &&
                ease->p[2] >= 1;
    return known && finite && sound ? HC_OK : HC_NOT_AN_EASE;
}

static double whole_ratio(const hc_ease *ease, double x) {
    return min(max(hc_lerp(ease->m, ease->n, x), 0), 1);
}

hc_status hc_sub(const hc_ease *ease, double m, double n, hc_ease *piece) {
    if (!is_ratio(m) || !is_ratio(n))
        return HC_NOT_A_RATIO;
    hc_ease cut = *ease;
    cut.m = whole_ratio(ease, m);
    cut.n = whole_ratio(ease, n);
    *piece = cut;
    return HC_OK;
}

hc_ease hc_mirror(const hc_ease *ease) {
    hc_ease mirror = *ease;
    mirror.m = ease->n;
    mirror.n = ease->m;
    mirror.zero = ease->one;
    mirror.one = ease->zero;
    return mirror;
}

/* The whole curve's value at a piece's x. */
static double whole_value(hc_ease piece, double x) {
    piece.zero = 0;
    piece.one = 1;
    return hc_value(&piece, x);
}

/* How far rounding may move the whole curve's values along a piece. */
static double noise(const hc_ease *ease) {
    double size = 1, gain = 1;
    if (hc_families[ease->family].keeps_digits && ease->mode == HC_IN &&
        fmax(ease->m, ease->n) < 0.05)
        size = fmax(fmax(fabs(whole_value(*ease, 0)), fabs(whole_value(*ease, 1))), 1e-280);
    for (int i = 0; i < 4; i++) /* a frequency or a rate magnifies it */
        gain = fmax(gain, fabs(ease->p[i]));
    return 1e-14 * size * gain;
}

hc_status hc_normalize(const hc_ease *ease, hc_ease *rescaled) {
    hc_ease result = *ease;
    result.zero = whole_value(*ease, 0);
    result.one = whole_value(*ease, 1);
    if (fabs(result.one - result.zero) <= noise(ease))
        return HC_EQUAL_ENDS;
    *rescaled = result;
    return HC_OK;
}

double hc_least_tolerance(const hc_ease *ease) {
    return fmax(1e-10, noise(ease) / fabs(ease->one - ease->zero));
}
