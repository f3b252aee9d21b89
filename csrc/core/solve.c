/* Every root of an easing, one monotone arc at a time. */
#include <float.h>
#include <math.h>

#include "core/families.h"
#include "core/solve.h"

/* Newton's method, and bisection whenever that leaves the bracket or is slow. */
double hc_root_in_arc(const hc_ease *ease, hc_knot a, hc_knot b, double y) {
    enum { NEWTON_STEPS = 12 };
    double x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
    for (int step = 0; hc_float_between(a.x, b.x) != a.x; step++) {
        if (!(x > a.x && x < b.x) || step >= NEWTON_STEPS)
            x = step < NEWTON_STEPS ? (a.x + b.x) / 2 : hc_float_between(a.x, b.x);
        hc_knot here = {.x = x, .y = hc_value(ease, x)};
        if (here.y == y)
            return x;
        if ((here.y < y) == (a.y < y))
            a = here;
        else
            b = here;
        double next = x - (here.y - y) / hc_slope(ease, x);
        x = next != x ? next : nextafter(x, x == a.x ? 1 : 0);
    }
    return fabs(a.y - y) <= fabs(b.y - y) ? a.x : b.x;
}

double hc_rounding_near(const hc_ease *ease, double y) {
    return 4 * DBL_EPSILON * fmax(fabs(y), 1 / fabs(ease->one - ease->zero));
}

bool hc_touches(const hc_ease *ease, const hc_knot *knots, size_t count, size_t i, double y) {
    bool inexact;
    if (i == 0 || i == count - 1) {
        double ratio = i ? ease->n : ease->m, inward = knots[i ? i - 1 : 1].y - knots[i].y;
        inexact = ratio > 0 && ratio < 1 && inward * (y - knots[i].y) <= 0;
    } else {
        inexact = (knots[i].y - knots[i - 1].y) * (knots[i + 1].y - knots[i].y) < 0;
    }
    return fabs(knots[i].y - y) <= (inexact ? hc_rounding_near(ease, y) : 0);
}

static hc_list roots_of(const hc_ease *ease, double y) {
    hc_list roots = hc_list_of(sizeof(double), HC_MAX_POINTS), list = hc_knots(ease, false);
    const hc_knot *knots = list.items;
    roots.status = list.status;
    bool previous = false, is_level = ease->m == ease->n || hc_families[ease->family].is_level;
    for (size_t i = 0; i < list.count && roots.status == HC_OK; i++) {
        bool here = hc_touches(ease, knots, list.count, i, y);
        /* Unless it is level, an arc is strictly monotone, so if both its ends touch, they are one
         * root. */
        if (here && (!previous || is_level)) {
            hc_push(&roots, &knots[i].x);
        } else if (here && knots[i].x == 1) {
            ((double *)roots.items)[roots.count - 1] = 1;
        } else if (i && !here && !previous && !knots[i - 1].jumps &&
                   (knots[i - 1].y < y) != (knots[i].y < y)) {
            double root = hc_root_in_arc(ease, knots[i - 1], knots[i], y);
            hc_push(&roots, &root);
        }
        previous = here;
    }
    free(list.items);
    return roots;
}

hc_status hc_solve(const hc_ease *ease, double y, double **roots, size_t *count) {
    if (!isfinite(y))
        return HC_NOT_FINITE;
    hc_list list = roots_of(ease, y);
    if (hc_hand_over(list, count))
        *roots = list.items;
    return list.status;
}
