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

/* Characters: a closed path for each shape, with a line break after it. Then, unless `inset` is 0,
 * one more path of all the edges alone, each moved that far toward the other. */
hc_list hc_trace_shapes(const hc_shapes *shapes, double inset);

#endif
