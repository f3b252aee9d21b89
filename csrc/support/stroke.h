/* Sweeps a round nib along lines, and gives what it covers as trapezoids of whole rows. */
#ifndef HC_STROKE_H
#define HC_STROKE_H

#include "core/list.h"

/* A point of a line, in pixels. Only the rows from `near` to `far` of a line's first point count. A
 * line never turns back in y by much, so in each row its nib covers one stretch. */
typedef struct {
    double x, y, radius, opacity, near, far, opens;
} hc_nib;

typedef struct {
    double line; /* the number of its line's first point */
    double bottom, top, left1, left2, right1, right2, opacity1, opacity2;
} hc_swept;

/* A list of hc_swept, whose edges are within `tolerance` of the truth at the centre of each row. */
hc_list hc_sweep_nib(const hc_nib *points, size_t count, double tolerance);

#endif
