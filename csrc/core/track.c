/* Keyframe tracks. Neighbouring times in one span go through the vector kernels together. */
#include <math.h>

#include "core/ease.h"

enum { BLOCK = 512, SHORTEST_RUN = 4 };

/* How many keys lie at or before a time. The last answer is tried first, and then the next. */
static size_t keys_by(const hc_track *track, double time, size_t hint) {
    const double *times = track->times;
    for (size_t near = hint; near < track->keys && near <= hint + 1; near++)
        if (near && times[near - 1] <= time && time < times[near])
            return near;
    size_t low = 0;
    for (size_t count = track->keys + 1; count > 1; count -= count / 2)
        low += (size_t)(times[low + count / 2 - 1] <= time) * (count / 2);
    return low;
}

static void ease_run(const hc_ease *ease, hc_quantity quantity, const double *x, double *y,
                     size_t n) {
    if (n >= SHORTEST_RUN)
        hc_evaluate(ease, quantity, HC_FLOAT64, x, sizeof *x, y, sizeof *y, n);
    else
        for (size_t i = 0; i < n; i++)
            y[i] = hc_quantity_at(ease, quantity, x[i]);
}

/* Up to BLOCK times in one span. Its areas count from `base` at the span's start. */
static void span_run(const hc_span *span, hc_quantity quantity, double base, const double *t,
                     double *y, size_t n) {
    double x[BLOCK], length = span->end - span->start, rise = span->to - span->from;
    double start = span->start, from = span->from;
    for (size_t i = 0; i < n; i++)
        x[i] = (t[i] - start) / length;
    ease_run(&span->ease, quantity, x, y, n);
    if (quantity == HC_VALUE) {
        for (size_t i = 0; i < n; i++)
            y[i] = from + rise * y[i];
    } else if (quantity == HC_AREA) {
        for (size_t i = 0; i < n; i++)
            y[i] = base + length * (from * x[i] + rise * y[i]);
    } else {
        double gain = quantity == HC_SLOPE ? rise / length : rise / length / length;
        for (size_t i = 0; i < n; i++) /* a level span has no slope, even on a vertical tangent */
            y[i] = gain == 0 ? 0 : gain * y[i];
    }
}

static double area_to(const hc_span *span, double time) {
    double area = 0;
    if (span->end > span->start)
        span_run(span, HC_AREA, 0, &time, &area, 1);
    return area;
}

void hc_measure_track(const hc_track *track) {
    double area = 0;
    for (size_t key = 0; key + 1 < track->keys; key++) {
        hc_span *span = &track->spans[key];
        span->base = area - area_to(span, track->times[key]);
        area = span->base + area_to(span, track->times[key + 1]);
    }
}

/* Before the first key, or from the last one on. */
static double beyond(const hc_track *track, hc_quantity quantity, size_t key, double time) {
    double value = track->values[key], area = 0;
    if (time != time || quantity == HC_VALUE)
        return time != time ? time : value;
    if (quantity != HC_AREA)
        return 0;
    if (key)
        area = track->spans[key - 1].base + area_to(&track->spans[key - 1], track->times[key]);
    return area + hc_area_beyond(time - track->times[key], value, value);
}

/* How many of up to n times, from the first on, lie in [start, end). */
static size_t run_length(const double *t, size_t n, double start, double end) {
    size_t length = 1;
    while (length < n && t[length] >= start && t[length] < end)
        length++;
    return length;
}

void hc_track_evaluate(const hc_track *track, hc_quantity quantity, const double *t, double *y,
                       size_t count) {
    const double *times = track->times;
    for (size_t done = 0, passed = 0, n; done < count; done += n) {
        passed = keys_by(track, t[done], passed);
        if (passed == 0 || passed == track->keys) {
            y[done] = beyond(track, quantity, passed ? passed - 1 : 0, t[done]);
            n = 1;
            continue;
        }
        const hc_span *span = &track->spans[passed - 1];
        n = run_length(t + done, count - done < BLOCK ? count - done : BLOCK, times[passed - 1],
                       times[passed]);
        span_run(span, quantity, span->base, t + done, y + done, n);
    }
}
