/* Each family's descriptor: how it takes its parameter, and where its `in` curve turns. */
#include "core/families.h"

#define HC_DOUBLE 1
#include "simd/slopes.h"

static hc_status overshoot(hc_ease *ease, double value) {
    if (fabs(value) > HC_MAX_PARAMETER)
        return HC_TOO_LARGE;
    ease->p[0] = value * (ease->mode == HC_IN_OUT ? 1.525 : 1);
    return HC_OK;
}

static void back_turns(const hc_finder *f) {
    double s = f->ease->p[0];
    hc_add_turn(f, s / (3 * s + 3));
    hc_add_turn(f, 2 * s / (3 * s + 3));
}

/* The formula takes the frequency as a rounded value, and what that rounding lost. */
static hc_status period(hc_ease *ease, double value) {
    const double shortest = 0x1p-48; /* float64 ratios resolve no more waves than this */
    if (value == 0 && ease->mode == HC_IN_OUT)
        value = 0.45; /* as in cocos */
    if (value <= 0)
        return HC_NOT_POSITIVE;
    value = max(value, shortest);
    ease->p[0] = 1 / value;
    ease->p[1] = fma(-ease->p[0], value, 1) / value;
    return HC_OK;
}

/* Each derivative of exp(k u) cos(w u) advances its phase by atan2(w, k), so the zeros of the
 * first and second lie half a period apart. */
static void elastic_turns(const hc_finder *f) {
    double frequency = f->ease->p[0];
    double lead = atan2(2 * HC_PI * frequency, HC_DECAY) / (2 * HC_PI);
    double rest_m = 1 - (f->ease->m - f->branch.quiet) / f->branch.reach;
    double rest_n = 1 - (f->ease->n - f->branch.quiet) / f->branch.reach;
    double first = floor(2 * frequency * max(0, min(rest_m, rest_n))) - 1;
    double count = 2 * frequency * min(1, max(rest_m, rest_n)) + 2 - first;
    if (f->tallest_only)
        count = min(count, 8);
    else if (2 * count > (double)f->knots->limit)
        f->knots->status = HC_TOO_MANY;
    for (int i = 0; i < count && f->knots->status == HC_OK; i++)
        for (int order = 1; order <= 2; order++)
            hc_add_turn(f, 1 - ((first + i) / 2 + order * lead - 0.25) / frequency);
}

static void bounce_turns(const hc_finder *f) {
    static const double CORNERS_AND_PEAKS[] = {1, 1.5, 2, 2.25, 2.5, 2.625};
    for (int i = 0; i < 6; i++)
        hc_add_turn(f, (2.75 - CORNERS_AND_PEAKS[i]) / 2.75);
}

/* cocos's `out` is no mirror, but the `in` curve of the inverse rate. A power that has a family of
 * its own becomes that family, which is faster and exact. */
static hc_status rate(hc_ease *ease, double value) {
    static const struct {
        double power;
        int family;
    } OWN[] = {{0.5, HC_ROOT}, {1, HC_LINEAR}, {2, HC_QUAD},
               {3, HC_CUBIC},  {4, HC_QUART},  {5, HC_QUINT}};
    if (value <= 0)
        return HC_NOT_POSITIVE;
    if (value > HC_MAX_PARAMETER || 1 / value > HC_MAX_PARAMETER)
        return value > 1 ? HC_TOO_LARGE : HC_TOO_SMALL;
    double power = ease->mode == HC_OUT ? 1 / value : value;
    ease->mode = ease->mode == HC_OUT ? HC_IN : ease->mode;
    for (size_t i = 0; i < sizeof OWN / sizeof *OWN; i++)
        if (OWN[i].power == power)
            ease->family = OWN[i].family;
    ease->p[0] = ease->family == HC_POWER ? power : 0;
    return HC_OK;
}

/* Adds x(s) at each root s of a + b s + c s^2. */
static void add_bezier_roots(const hc_finder *f, double a, double b, double c) {
    double q = -0.5 * (b + copysign(sqrt(max(0, b * b - 4 * a * c)), b));
    double roots[2] = {q / c, a / q};
    for (int i = 0; i < 2; i++)
        if (roots[i] > 0 && roots[i] < 1)
            hc_add_turn(f, hc_taylor(f->ease->p[0], f->ease->p[2], roots[i]).x);
}

static void bezier_turns(const hc_finder *f) {
    const double *p = f->ease->p;
    vec4 x = hc_taylor(p[0], p[2], 0), y = hc_taylor(p[1], p[3], 0);
    add_bezier_roots(f, y.y, 2 * y.z, 3 * y.w);
    add_bezier_roots(f, x.y * y.z - y.y * x.z, 3 * (x.y * y.w - y.y * x.w),
                     3 * (x.z * y.w - y.z * x.w));
}

/* Finds each jump by bisection on the values, since only they show how t * steps rounds. */
static void steps_turns(const hc_finder *f) {
    double last = hc_value(f->ease, 1);
    for (double before = 0; hc_value(f->ease, before) != last && f->knots->status == HC_OK;) {
        double level = hc_value(f->ease, before), after = 1;
        for (double x; (x = hc_float_between(before, after)) != before;)
            *(hc_value(f->ease, x) == level ? &before : &after) = x;
        hc_push(f->knots, &(hc_knot){.x = before, .jumps = true});
        hc_push(f->knots, &(hc_knot){.x = after});
        before = after;
    }
}

const hc_descriptor hc_families[HC_FAMILY_COUNT] = {
#define FAMILY(constant, name, ...) {__VA_ARGS__},
#include "core/families.def"
#undef FAMILY
};

const char *hc_family_at(size_t family) {
    static const char *const NAMES[] = {
#define FAMILY(constant, name, ...) #name,
#include "core/families.def"
#undef FAMILY
    };
    return family < HC_FAMILY_COUNT ? NAMES[family] : NULL;
}
