/* Holds as columns, and the records that carry their visible pieces to the shader. */
#ifndef HC_HOLDS_H
#define HC_HOLDS_H

#include <stdint.h>

#include "core/ease.h"

enum { HC_Y1, HC_Y2, HC_LEFT1, HC_LEFT2, HC_RIGHT1, HC_RIGHT2, HC_RATIO1, HC_RATIO2, HC_COLUMNS };

typedef struct {
    size_t count;
    double *column[HC_COLUMNS];
    int32_t *slot[2]; /* of the left and right edge, in a table of easings */
} hc_holds;

typedef struct {
    double bottom, top;
} hc_window;

/* Lane x = origin + step * i, for i from 0 to HC_GRID_STEPS - 1. */
typedef struct {
    double origin, step;
} hc_grid;

enum { HC_GRID_STEPS = 512, HC_SLOTS = 64, HC_PACKED_FLOATS = 4, HC_WIDE_FLOATS = 10 };

/* Why a visible hold does not fit the four-float record, as bits. */
enum { HC_OFF_GRID = 1, HC_CUT_INSIDE = 2, HC_REVERSED = 4, HC_NO_SLOT = 8 };

typedef struct {
    /* Copies n values, `stride` apart, and says whether all lie in [low, high]. */
    bool (*fill)(const double *from, ptrdiff_t stride, double *to, size_t n, double low,
                 double high);
    /* Writes the rows with a body in the window, and returns how many. */
    size_t (*visible)(const hc_holds *holds, hc_window window, int64_t *rows);
    /* Writes the visible pieces of `pieces->count` rows. */
    void (*clip)(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces);
    /* Writes the row, record and misfit bits of each visible hold, and returns how many. */
    size_t (*pack)(const hc_holds *holds, hc_window window, hc_grid grid, int64_t *rows,
                   float *records, uint8_t *misfits);
    /* Writes left1, left2, right1, right2, two ends as 2 + fraction, the first ratio, the change
     * of ratio and two slots for each of n visible rows. */
    void (*widen)(const hc_holds *holds, hc_window window, const int64_t *rows, size_t n,
                  float *records);
    /* Writes the ratio of hold i at y[i], and says whether every y lay within its hold. */
    bool (*split)(const hc_holds *holds, const double *y, double *ratios);
    /* Writes both edges of hold i % count at y[i * y_stride], for i below n. */
    void (*edges)(const hc_holds *holds, const hc_ease *table, size_t slots, const double *y,
                  size_t y_stride, size_t n, double *left, double *right);
} hc_hold_kernels;

#endif
