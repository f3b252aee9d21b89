/* Checks the core with no Python, against libm in long double. This is how Arm builds are tested
 * under an emulator; pytest covers the machine that it runs on. */
#include <math.h>
#include <stdio.h>

#include "core/isa.h"

enum { N = 4099 };

static long double exact(const hc_ease *ease, long double t) {
    const long double pi = acosl(-1);
    switch (ease->family) {
    case HC_SINE:
        return (1 - cosl(pi * t)) / 2;
    case HC_ELASTIC:
        return t == 1 ? 1 : 1 - exp2l(-10 * t) * cosl(2 * pi * t * ease->p[0]);
    case HC_POWER:
        return powl(t, ease->p[0]);
    default: /* the Bezier below has x(s) = s */
        return t * t * (3 - 2 * t);
    }
}

static int curve_is_exact(const hc_ease *ease) {
    static double t[N], y[N];
    static float t32[N], y32[N];
    for (int i = 0; i < N; i++)
        t[i] = t32[i] = (float)i / (N - 1);
    hc_kernels->values->f64(ease, t, y, N);
    hc_kernels->values->f32(ease, t32, y32, N);
    for (int i = 0; i < N; i++)
        if (!(fabsl(y[i] - exact(ease, t[i])) <= 1e-14 &&
              fabsl(y32[i] - exact(ease, t[i])) <= 2e-6 && y[i] == hc_value(ease, t[i])))
            return 0;
    return 1;
}

/* The worked example of docs/record.md. */
static int record_is_exact(void) {
    double v[] = {9, 13, 0, 8, 2, 10, 0, 1};
    int32_t slot = 2;
    hc_holds holds = {1, {v, v + 1, v + 2, v + 3, v + 4, v + 5, v + 6, v + 7}, {&slot, &slot}};
    float r[HC_PACKED_FLOATS];
    int64_t row;
    uint8_t misfit;
    return hc_kernels->holds->pack(&holds, (hc_window){10, 14}, (hc_grid){-8, 0.0625}, &row, r,
                                   &misfit) == 1 &&
           !misfit && r[0] == 655488 && r[1] == 671904 && r[2] == 0.25F && r[3] == 2.75F;
}

int main(void) {
    const hc_ease eases[] = {
        {HC_SINE, 2, {0}, 0, 1, 0, 1},
        {HC_ELASTIC, 1, {50}, 0, 1, 0, 1},
        {HC_POWER, 0, {0.3}, 0, 1, 0, 1},
        {HC_BEZIER, 0, {1.0 / 3, 0, 2.0 / 3, 1}, 0, 1, 0, 1},
    };
    const hc_isa *isas;
    int failures = 0;
    for (size_t i = 0, count = hc_supported_isas(&isas); i < count; i++) {
        hc_kernels = &isas[i];
        failures += !record_is_exact();
        for (size_t e = 0; e < sizeof eases / sizeof *eases; e++)
            failures += !curve_is_exact(&eases[e]);
        printf("%s: %s\n", hc_kernels->name, failures ? "wrong" : "exact");
    }
    return failures != 0;
}
