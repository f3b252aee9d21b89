/* The integrals of slivers. A closed form subtracts two nearly equal areas of the whole curve, and
 * so loses as many digits as a piece is narrow. */
#ifndef HC_SLIVERS_H
#define HC_SLIVERS_H

#include <math.h>

#include "core/ease.h"

/* Whether the closed form could be more than 2e-14 off. */
static inline bool hc_is_sliver(const hc_ease *ease) {
    return fabs(ease->n - ease->m) * fmin(fabs(ease->one - ease->zero), 1) < 0.02;
}

hc_sweep_f64 hc_sliver_areas;

#endif
