#include "support/cells.h"

#include <math.h>

#include "core/compiler.h"

/* The first cell at or after a place, and the one after the last at or before it. */
static size_t first_cell(double place, size_t count) {
    return place > 0 ? (size_t)fmin(place, (double)count) : 0;
}

static size_t stop_cell(double place, size_t count) {
    return place < (double)count ? (size_t)fmax(place + 1, 0) : count;
}

static double side_at(double at_bottom, double at_top, double share) {
    return at_bottom + (at_top - at_bottom) * fmin(fmax(share, 0), 1);
}

void hc_touch_cells(const hc_trapezoid *shapes, size_t count, bool *cells, size_t rows,
                    size_t columns) {
    for (const hc_trapezoid *s = shapes; s < shapes + count; s++) {
        double height = (double)s->top - s->bottom;
        for (size_t row = first_cell(s->bottom, rows); row < stop_cell(s->top, rows); row++) {
            double low = ((double)row - s->bottom) / height, high = low + 1 / height;
            double left = fmin(side_at(s->bottom_left, s->top_left, low),
                               side_at(s->bottom_left, s->top_left, high));
            double right = fmax(side_at(s->bottom_right, s->top_right, low),
                                side_at(s->bottom_right, s->top_right, high));
            size_t stop = stop_cell(right, columns);
            for (size_t column = first_cell(left, columns); column < stop; column++)
                cells[row * columns + column] = true;
        }
    }
}
