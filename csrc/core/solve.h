/* What finding every root and finding the first one share. */
#ifndef HC_SOLVE_H
#define HC_SOLVE_H

#include "core/knots.h"

/* The root between two points of one arc, on either side of y. */
double hc_root_in_arc(const hc_ease *ease, hc_knot a, hc_knot b, double y);

/* How far rounding may move a value near y. */
double hc_rounding_near(const hc_ease *ease, double y);

/* Whether knot i is a root. Where the curve turns or a piece is cut, its value there is itself
 * rounded, so a y within that rounding touches it. */
bool hc_touches(const hc_ease *ease, const hc_knot *knots, size_t count, size_t i, double y);

#endif
