/* Knots: the points between which an easing is monotone and bends one way. All analysis rests on
 * them. */
#ifndef HC_KNOTS_H
#define HC_KNOTS_H

#include "core/ease.h"
#include "core/list.h"

typedef struct {
    double x, y;
    bool jumps; /* to the next knot, whose x is the next float */
} hc_knot;

/* The knots in order, from x = 0 to x = 1. With `tallest_only`, elastic lists only its tallest
 * waves, which hold its extremes and its steepest slope. */
hc_list hc_knots(const hc_ease *ease, bool tallest_only);

/* All the knots, unless there are more than about `most`. */
hc_list hc_some_knots(const hc_ease *ease, size_t most);

/* One copy of the `in` curve within a whole curve: its t lies at ratio quiet + reach * t. */
typedef struct {
    double quiet, reach;
} hc_branch;

/* A search for the knots that one branch gives a piece. */
typedef struct {
    const hc_ease *ease;
    hc_branch branch;
    bool tallest_only;
    hc_list *knots;
} hc_finder;

/* Adds a knot where the `in` curve is at t, if the piece reaches that. */
void hc_add_turn(const hc_finder *finder, double t);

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
