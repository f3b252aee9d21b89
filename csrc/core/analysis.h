/* Exact analysis of an easing, from its knots: the points between which it is monotone and bends
 * one way. */
#ifndef HC_ANALYSIS_H
#define HC_ANALYSIS_H

#include <stdint.h>

#include "core/ease.h"
#include "core/list.h"

/* The most knots, roots or polyline points that one call produces. */
enum { HC_MAX_POINTS = 4000000 };

typedef struct {
    double x, y;
} hc_point;

typedef struct {
    double x, y;
    bool jumps; /* to the next knot, whose x is the next float */
} hc_knot;

/* The knots in order, from x = 0 to x = 1. With `tallest_only`, elastic lists only its tallest
 * waves, which hold its extremes and its steepest slope. */
hc_list hc_knots(const hc_ease *ease, bool tallest_only);

typedef struct {
    double low, high;
    double head_jump, tail_jump;
    /* Over a stretch dx, the curve leaves the range of the stretch's end values by at most
     * swing * dx + leap. Both are 0 for a monotone curve. */
    double swing, leap;
} hc_survey;

hc_status hc_take_survey(const hc_ease *ease, hc_survey *survey);

/* Every x where the curve equals y, in order, as doubles. */
hc_list hc_solve(const hc_ease *ease, double y);

/* A polyline within `tolerance` in y, as hc_points. */
hc_list hc_flatten(const hc_ease *ease, double tolerance);

/* The float halfway from a to b in counting order, for 0 <= a <= b. Bisecting by it reaches
 * adjacent floats in 62 steps, however close to 0 they lie. */
static inline double hc_float_between(double a, double b) {
    uint64_t low, high;
    memcpy(&low, &a, sizeof a);
    memcpy(&high, &b, sizeof b);
    low += (high - low) / 2;
    memcpy(&a, &low, sizeof a);
    return a;
}

#endif
