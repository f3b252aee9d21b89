/* Greedy flattening: from each point, the longest chord that provably stays within tolerance. */
#include <math.h>

#include "core/knots.h"

typedef struct {
    const hc_ease *ease;
    double tolerance;
    hc_point start;
    const hc_knot *next; /* the first knot past `start` */
} walker;

static hc_point point_at(const hc_ease *ease, double x) { return (hc_point){x, hc_value(ease, x)}; }

/* How far a point lies above the chord from `start` to `end`. */
static double above(hc_point start, hc_point end, hc_point p) {
    return p.y - hc_lerp(start.y, end.y, (p.x - start.x) / (end.x - start.x));
}

/* An upper bound on the distance between the chord and the arc from a to b. The arc bends one
 * way, so its bulge lies under each of its tangents; bisecting toward the peak tightens that. */
static double arc_error(const walker *w, hc_point end, hc_point a, hc_point b) {
    double slope = (end.y - w->start.y) / (end.x - w->start.x);
    double at_a = above(w->start, end, a), at_b = above(w->start, end, b);
    double worst = fmax(fabs(at_a), fabs(at_b)), side = 0;
    for (double low = a.x, high = b.x, x; (x = (low + high) / 2) > low && x < high;) {
        double gap = above(w->start, end, point_at(w->ease, x));
        if (side == 0)
            side = gap >= (at_a + at_b) / 2 ? 1 : -1;
        double climb = side * (hc_slope(w->ease, x) - slope);
        double bound = side * gap + fabs(climb) * (high - low) / 2;
        worst = fmax(worst, fabs(gap));
        if (bound <= worst + 0.01 * fmax(worst, w->tolerance))
            return fmax(worst, bound);
        if (climb > 0)
            low = x;
        else
            high = x;
    }
    return worst;
}

static double chord_error(const walker *w, hc_point end) {
    double worst = 0;
    hc_point a = w->start;
    for (const hc_knot *knot = w->next; a.x < end.x && worst <= 100 * w->tolerance; knot++) {
        hc_point b = knot->x < end.x ? (hc_point){knot->x, knot->y} : end;
        worst = fmax(worst, arc_error(w, end, a, b));
        a = b;
    }
    return worst;
}

/* The end of the longest good chord that stops at or before `limit`. Error grows about as the
 * square of the length, which gives each guess; bisection takes over where it does not. A trial
 * costs as much as it is long, so it grows only by steps until one has failed. */
static hc_point longest_chord(const walker *w, double length, double limit) {
    enum { GUESSES = 6, GROWTH = 4 };
    double from = w->start.x, good = nextafter(from, 1), bad = nextafter(limit, 2);
    double x = from + length;
    for (int step = 0; hc_float_between(good, bad) != good; step++) {
        x = fmin(x, limit);
        if (!(x > good && x < bad) || step >= GUESSES) {
            double grown = fmin(from + GROWTH * (good - from), limit);
            x = bad > limit ? grown : hc_float_between(good, bad);
        }
        hc_point end = point_at(w->ease, x);
        double share = chord_error(w, end) / w->tolerance;
        if (share <= 1 && (share >= 0.96 || bad - x < 0.002 * (x - from)))
            return end;
        if (share <= 1)
            good = x;
        else
            bad = x;
        x = from + (x - from) * fmin(sqrt(0.98 / share), GROWTH);
    }
    return point_at(w->ease, good);
}

/* Flattens up to the knot `last`, with no jump on the way. */
static void flatten_run(walker *w, const hc_knot *last, hc_list *points) {
    double length = 1;
    /* The margin covers rounding in the bound, and in the caller's own interpolation. */
    w->tolerance *= 0.999;
    while (w->start.x < last->x && points->status == HC_OK) {
        while (w->next->x <= w->start.x)
            w->next++;
        hc_point end = longest_chord(w, length, last->x);
        hc_push(points, &end);
        length = end.x - w->start.x;
        w->start = end;
    }
}

static hc_list polyline(const hc_ease *ease, double tolerance) {
    hc_list points = hc_list_of(sizeof(hc_point), HC_MAX_POINTS), list = hc_knots(ease, false);
    const hc_knot *knots = list.items;
    points.status = list.status;
    for (size_t first = 0, last = 0; last < list.count && points.status == HC_OK; last++) {
        if (!knots[last].jumps && last + 1 < list.count)
            continue;
        walker w = {ease, tolerance, {knots[first].x, knots[first].y}, knots + first};
        hc_push(&points, &w.start);
        flatten_run(&w, knots + last, &points);
        first = last + 1;
    }
    free(list.items);
    return points;
}

hc_status hc_flatten(const hc_ease *ease, double tolerance, hc_point **points, size_t *count) {
    if (!isfinite(tolerance))
        return HC_NOT_FINITE;
    if (tolerance < hc_least_tolerance(ease))
        return HC_BELOW_ROUNDING;
    hc_list list = polyline(ease, tolerance);
    if (hc_hand_over(list, count))
        *points = list.items;
    return list.status;
}
