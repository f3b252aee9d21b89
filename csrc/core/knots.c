/* Where each family turns, inflects, has a corner or jumps. */
#include <float.h>

#include "core/analysis.h"
#include "core/isa.h"

#define HC_DOUBLE 1
#include "simd/slopes.h"

/* One copy of the `in` curve within a whole curve: its t lies at ratio quiet + reach * t. */
typedef struct {
    double quiet, reach;
} branch;

static const branch BRANCHES[4][2] = {
    [HC_IN] = {{0, 1}},
    [HC_OUT] = {{1, -1}},
    [HC_IN_OUT] = {{0, 0.5}, {1, -0.5}},
    [HC_OUT_IN] = {{0.5, -0.5}, {0.5, 0.5}},
};

typedef struct {
    const hc_ease *ease;
    branch branch;
    hc_list *knots;
} finder;

static void add_x(const finder *f, double x) {
    if (x > 0 && x < 1)
        hc_push(f->knots, &(hc_knot){.x = x});
}

static void add_t(const finder *f, double t) {
    if (t >= 0 && t <= 1)
        add_x(f, (f->branch.quiet + f->branch.reach * t - f->ease->m) / (f->ease->n - f->ease->m));
}

/* Adds x(s) at each root s of a + b s + c s^2. */
static void add_bezier_roots(const finder *f, double a, double b, double c) {
    double q = -0.5 * (b + copysign(sqrt(max(0, b * b - 4 * a * c)), b));
    double roots[2] = {q / c, a / q};
    for (int i = 0; i < 2; i++)
        if (roots[i] > 0 && roots[i] < 1)
            add_t(f, hc_taylor(f->ease->p[0], f->ease->p[2], roots[i]).x);
}

static void add_bezier(const finder *f) {
    const double *p = f->ease->p;
    vec4 x = hc_taylor(p[0], p[2], 0), y = hc_taylor(p[1], p[3], 0);
    add_bezier_roots(f, y.y, 2 * y.z, 3 * y.w);
    add_bezier_roots(f, x.y * y.z - y.y * x.z, 3 * (x.y * y.w - y.y * x.w),
                     3 * (x.z * y.w - y.z * x.w));
}

/* Each derivative of exp(k u) cos(w u) advances its phase by atan2(w, k), so the zeros of the
 * first and second lie half a period apart. */
static void add_elastic(const finder *f, bool tallest_only) {
    double frequency = f->ease->p[0];
    double lead = atan2(2 * HC_PI * frequency, HC_DECAY) / (2 * HC_PI);
    double rest_m = 1 - (f->ease->m - f->branch.quiet) / f->branch.reach;
    double rest_n = 1 - (f->ease->n - f->branch.quiet) / f->branch.reach;
    double first = floor(2 * frequency * max(0, min(rest_m, rest_n))) - 1;
    double count = 2 * frequency * min(1, max(rest_m, rest_n)) + 2 - first;
    if (tallest_only)
        count = min(count, 8);
    else if (2 * count > HC_MAX_POINTS)
        f->knots->status = HC_TOO_MANY;
    for (int i = 0; i < count && f->knots->status == HC_OK; i++)
        for (int order = 1; order <= 2; order++)
            add_t(f, 1 - ((first + i) / 2 + order * lead - 0.25) / frequency);
}

static void add_family(const finder *f, bool tallest_only) {
    static const double CORNERS_AND_PEAKS[] = {1, 1.5, 2, 2.25, 2.5, 2.625};
    double overshoot = f->ease->p[0];
    add_t(f, 0);
    add_t(f, 1);
    switch (f->ease->family) {
    case HC_BACK:
        add_t(f, overshoot / (3 * overshoot + 3));
        add_t(f, 2 * overshoot / (3 * overshoot + 3));
        break;
    case HC_BOUNCE:
        for (int i = 0; i < 6; i++)
            add_t(f, (2.75 - CORNERS_AND_PEAKS[i]) / 2.75);
        break;
    case HC_ELASTIC:
        add_elastic(f, tallest_only);
        break;
    case HC_BEZIER:
        add_bezier(f);
        break;
    default:
        break;
    }
}

/* -1, 0 or 1 as the piece at x is before, on or past a ratio. */
static int side_of(const hc_ease *ease, double x, double ratio) {
    double at = hc_lerp(ease->m, ease->n, x);
    return ((at > ratio) - (at < ratio)) * (ease->m < ease->n ? 1 : -1);
}

/* Adds the adjacent floats between which the piece reaches the quiet end, and leaves it. */
static void add_jump(const finder *f) {
    for (int side = 0; side <= 1; side++) {
        double before = 0, after = 1, quiet = f->branch.quiet;
        if (side_of(f->ease, before, quiet) >= side || side_of(f->ease, after, quiet) < side)
            continue;
        for (double x; (x = hc_float_between(before, after)) != before;) {
            if (side_of(f->ease, x, quiet) < side)
                before = x;
            else
                after = x;
        }
        double step = (hc_value(f->ease, after) - hc_value(f->ease, before));
        if (abs(step * (f->ease->one - f->ease->zero)) > 4 * DBL_EPSILON) {
            hc_push(f->knots, &(hc_knot){.x = before, .jumps = true});
            add_x(f, after);
        }
    }
}

static int by_x(const void *a, const void *b) {
    double xa = ((const hc_knot *)a)->x, xb = ((const hc_knot *)b)->x;
    return (xa > xb) - (xa < xb);
}

hc_list hc_knots(const hc_ease *ease, bool tallest_only) {
    hc_list list = hc_list_of(sizeof(hc_knot), HC_MAX_POINTS);
    hc_push(&list, &(hc_knot){.x = 0});
    hc_push(&list, &(hc_knot){.x = 1});
    for (int i = 0; i < 2 && ease->m != ease->n && BRANCHES[ease->mode][i].reach != 0; i++) {
        finder f = {ease, BRANCHES[ease->mode][i], &list};
        add_family(&f, tallest_only);
        if (ease->family == HC_EXPO || ease->family == HC_ELASTIC)
            add_jump(&f);
    }
    if (list.status != HC_OK)
        return list;

    hc_knot *knots = list.items;
    qsort(knots, list.count, sizeof *knots, by_x);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (kept && knots[kept - 1].x == knots[i].x) {
            knots[kept - 1].jumps |= knots[i].jumps;
        } else {
            knots[kept] = knots[i];
            knots[kept++].y = hc_value(ease, knots[i].x);
        }
    }
    list.count = kept;
    return list;
}
