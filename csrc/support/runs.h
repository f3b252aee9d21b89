/* Counts the steps of runs, without listing them. */
#ifndef HC_RUNS_H
#define HC_RUNS_H

#include <stddef.h>

/* `count` steps, at first, first + step, first + 2 step and so on. */
typedef struct {
    double first, step, count;
} hc_run;

/* Writes how many steps of all the runs lie at or before each of n sorted times. A step that only
 * rounding puts after a time counts. */
void hc_count_steps(const hc_run *runs, size_t count, const double *times, size_t n, double *steps);

#endif
