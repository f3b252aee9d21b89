/* What the library knows of each family of easings, beside its formulas. */
#ifndef HC_FAMILIES_H
#define HC_FAMILIES_H

#include "core/knots.h"

/* Of an overshoot, a rate or its inverse, and a Bezier's y. */
#define HC_MAX_PARAMETER 1e6
#define HC_MOST_STEPS 1e4

typedef struct {
    const char *name;
    /* Checks a finite value, and puts it into an easing whose family and mode are set. */
    hc_status (*set)(hc_ease *ease, double value);
} hc_parameter;

typedef struct {
    hc_parameter parameter;
    /* Adds each t at which the `in` curve turns, inflects or has a corner. NULL if it has none. */
    void (*turns)(const hc_finder *finder);
    /* The `in` curve steps away from 0 at its start. */
    bool jumps;
    /* The `in` curve subtracts nothing near its start, so tiny values there keep their digits. */
    bool keeps_digits;
    /* The curve is level between its jumps. */
    bool is_level;
} hc_descriptor;

extern const hc_descriptor hc_families[HC_FAMILY_COUNT];

#endif
