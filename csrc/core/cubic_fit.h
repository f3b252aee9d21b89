/* The cubic Bezier that follows a stretch of an easing most closely. */
#ifndef HC_CUBIC_FIT_H
#define HC_CUBIC_FIT_H

#include "holdcurve.h"

/* Fits one between the curve's points at two x, and returns its largest error in y. The stretch
 * has no jump or corner inside it, and only a few waves. */
double hc_fit_cubic(const hc_ease *ease, double from, double to, hc_segment *cubic);

#endif
