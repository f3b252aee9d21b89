/* The kernels of each instruction set, and the one in use. */
#ifndef HC_ISA_H
#define HC_ISA_H

#include "core/ease.h"
#include "core/holds.h"
#include "core/pixels.h"

typedef struct {
    const char *name;
    const hc_curve_kernels *values, *slopes;
    const hc_hold_kernels *holds;
    const hc_pixel_kernels *pixels;
} hc_isa;

/* The instruction sets that this processor runs, slowest first. Returns how many. */
size_t hc_supported_isas(const hc_isa **first);

/* Set once, before any kernel runs. */
extern const hc_isa *hc_kernels;

static inline double hc_value(const hc_ease *ease, double x) {
    return hc_kernels->values->scalar(ease, x);
}

static inline double hc_slope(const hc_ease *ease, double x) {
    return hc_kernels->slopes->scalar(ease, x);
}

#endif
