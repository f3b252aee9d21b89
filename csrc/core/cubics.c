/* Greedy cubics: from each point, about the longest Bezier that stays within tolerance. */
#include <math.h>

#include "core/cubic_fit.h"
#include "core/knots.h"

enum { MOST_ARCS = 16, MOST_CUBICS = HC_MAX_POINTS / 4 };

static const double MARGIN = 0.97; /* for what lies between the samples of a fit */

/* Whether no smooth Bezier can pass a knot: it is a jump, a corner or a vertical tangent. */
static bool is_break(const hc_ease *ease, const hc_knot *knot) {
    if (knot->x == 1 || knot->jumps || knot[-1].jumps || fabs(hc_slope(ease, knot->x)) > 1e7)
        return true;
    double before = hc_slope(ease, hc_lerp(knot->x, knot[-1].x, 1e-9));
    double after = hc_slope(ease, hc_lerp(knot->x, knot[1].x, 1e-9));
    double mean =
        (fabs(knot[1].y - knot->y) + fabs(knot->y - knot[-1].y)) / (knot[1].x - knot[-1].x);
    return fabs(after - before) > 1e-3 * (fabs(before) + fabs(after) + mean);
}

/* The error goes about as the sixth power of the length, which gives each guess. */
static hc_segment longest_cubic(const hc_ease *ease, double from, double limit, double tolerance) {
    hc_segment best, trial;
    double good = nextafter(from, 1), bad = limit, to = limit;
    hc_fit_cubic(ease, from, good, &best);
    for (int step = 0; good < limit; step++) {
        double share = hc_fit_cubic(ease, from, to, &trial) / tolerance;
        if (share <= 1) {
            best = trial;
            good = to;
        } else {
            bad = to;
        }
        if (bad - good <= 0.01 * (bad - from) || hc_float_between(good, bad) == good)
            break;
        to = from + (to - from) * pow(share, -1.0 / 6) * (share <= 1 ? 1.005 : 0.995);
        if (step >= 4 || !(to > good && to < bad))
            to = from + sqrt(good - from) * sqrt(bad - from);
        if (!(to > good && to < bad))
            to = hc_float_between(good, bad);
    }
    return best;
}

/* Two formulas may meet at a knot, so a cubic that stops just short of one may well reach it. */
static void stretch_to_knot(const hc_ease *ease, const hc_knot *knot, double tolerance,
                            hc_segment *cubic) {
    double from = cubic->point[0].x, to = cubic->point[3].x;
    hc_segment longer;
    while (knot->x < to)
        knot++;
    if (knot->x > to && knot->x - to < 0.1 * (to - from) &&
        hc_fit_cubic(ease, from, knot->x, &longer) <= tolerance)
        *cubic = longer;
}

hc_status hc_find_cubics(const hc_ease *ease, double tolerance, hc_segment **cubics,
                         size_t *count) {
    if (!isfinite(tolerance))
        return HC_NOT_FINITE;
    if (tolerance < hc_least_tolerance(ease))
        return HC_BELOW_ROUNDING;
    hc_list list = hc_knots(ease, false), found = hc_list_of(sizeof(hc_segment), MOST_CUBICS);
    const hc_knot *next = list.items;
    found.status = list.status;
    for (double from = 0; from < 1 && found.status == HC_OK;) {
        while (next->x <= from)
            next++;
        const hc_knot *limit = next;
        while (limit < next + MOST_ARCS && !is_break(ease, limit))
            limit++;
        hc_segment cubic = longest_cubic(ease, from, limit->x, MARGIN * tolerance);
        stretch_to_knot(ease, next, MARGIN * tolerance, &cubic);
        hc_push(&found, &cubic);
        from = cubic.point[3].x;
    }
    free(list.items);
    if (hc_hand_over(found, count))
        *cubics = found.items;
    return found.status;
}
