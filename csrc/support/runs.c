#include "support/runs.h"

#include <math.h>

static double steps_by(hc_run run, double time) {
    return fmin(fmax(floor((time - run.first) / run.step + 5e-7) + 1, 0), run.count);
}

/* The first of n sorted times by which a run has begun. */
static size_t first_time(hc_run run, const double *times, size_t n) {
    size_t low = 0, high = n;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (steps_by(run, times[middle]) > 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Each time first gets the steps since the time before it, so a run visits only its own times. */
void hc_count_steps(const hc_run *runs, size_t count, const double *times, size_t n,
                    double *steps) {
    for (size_t i = 0; i < n; i++)
        steps[i] = 0;
    for (const hc_run *run = runs; run < runs + count; run++) {
        double counted = 0;
        for (size_t i = first_time(*run, times, n); i < n && counted < run->count; i++) {
            double so_far = steps_by(*run, times[i]);
            steps[i] += so_far - counted;
            counted = so_far;
        }
    }
    for (size_t i = 1; i < n; i++)
        steps[i] += steps[i - 1];
}
