/* Holds as SVG path data. */
#ifndef HC_OUTLINE_H
#define HC_OUTLINE_H

#include "core/list.h"

/* Holds whose numbers are the picture's own x and y. One that does not open a shape starts where
 * the last one ends, and shares its path, so that no seam shows between them. */
typedef struct {
    hc_holds holds;
    const bool *opens;
    const hc_ease *table;
    size_t slots;
    double tolerance; /* in x */
} hc_shapes;

/* Characters, two lines for each shape: its closed path; and its edges alone, each moved `inset`
 * toward the other, or nothing if that is 0. */
hc_list hc_trace_shapes(const hc_shapes *shapes, double inset);

#endif
