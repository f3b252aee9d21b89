/* Finds the cells of a picture that some shapes touch. */
#ifndef HC_CELLS_H
#define HC_CELLS_H

#include <stdbool.h>
#include <stddef.h>

/* Measured in cells. Its bottom and top are level. */
typedef struct {
    float bottom, top, bottom_left, bottom_right, top_left, top_right;
} hc_trapezoid;

/* Sets each of rows * columns cells that a trapezoid touches. Where a number is NaN, it errs on the
 * side of setting them. */
void hc_touch_cells(const hc_trapezoid *shapes, size_t count, bool *cells, size_t rows,
                    size_t columns);

#endif
