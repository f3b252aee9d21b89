/* The integral of a rate that changes at sorted points: bars to beats, and beats to seconds. */
#ifndef HC_STEPS_H
#define HC_STEPS_H

#include <stddef.h>

/* `totals` is the integral at each of one or more points. The first rate also holds before. */
typedef struct {
    const double *points, *rates, *totals;
    size_t count;
} hc_steps_of_rate;

/* Places in a row mostly lie in one step, so the last one is tried first. */
static inline void hc_integrate_steps(hc_steps_of_rate steps, const double *at, double *total,
                                      size_t count) {
    const double *points = steps.points;
    for (size_t i = 0, step = 0; i < count; i++) {
        if ((step && at[i] < points[step]) ||
            (step + 1 < steps.count && !(at[i] < points[step + 1]))) {
            step = 0;
            for (size_t stop = steps.count; stop - step > 1;) {
                size_t middle = step + (stop - step) / 2;
                if (at[i] < points[middle])
                    stop = middle;
                else
                    step = middle;
            }
        }
        total[i] = steps.totals[step] + (at[i] - points[step]) * steps.rates[step];
    }
}

#endif
