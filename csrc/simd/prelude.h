/* What the GLSL easing formulas need to compile as branch-free C, in the precision that HC_DOUBLE
 * selects. shaders/prelude.glsl is its twin.
 *
 * Only hc_mad fuses (see core/compiler.h), so a formula gives the same bits
 * wherever the compiler inlines or vectorises it. */
#ifndef HC_PRELUDE_H
#define HC_PRELUDE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "core/ease.h"

#if HC_DOUBLE
typedef double real;
typedef uint64_t real_bits;
#define HC_LIBM(name) name
#define HC_MANTISSA 52
#define HC_TINY 1e-300
#else
typedef float real;
typedef uint32_t real_bits;
#define HC_LIBM(name) name##f
#define HC_MANTISSA 23
#define HC_TINY 1e-30
#endif

#if defined(__AVX2__) || defined(__aarch64__) || defined(_M_ARM64)
#define HC_FUSES 1
#else
#define HC_FUSES 0
#endif

typedef struct {
    real x, y, z, w;
} vec4;

#define HC_FN HC_INLINE
#define real(x) ((real)(x))
#define vec4(x, y, z, w) ((vec4){x, y, z, w})

/* As the x86 instructions do, these return b if either is NaN. */
HC_FN real hc_min(real a, real b) { return a < b ? a : b; }
HC_FN real hc_max(real a, real b) { return a > b ? a : b; }
HC_FN real hc_abs(real x) { return HC_LIBM(fabs)(x); }
HC_FN real hc_sqrt(real x) { return HC_LIBM(sqrt)(x); }
#undef min
#undef max
#define min hc_min
#define max hc_max
#define abs hc_abs
#define sqrt hc_sqrt

HC_FN real hc_mad(real a, real b, real c) { return HC_FUSES ? HC_LIBM(fma)(a, b, c) : a * b + c; }

HC_FN real_bits hc_bits(real x) {
    real_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

HC_FN real hc_from_bits(real_bits bits) {
    real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Adding this rounds a small number to an integer, and leaves that in the sum's low bits. */
#define HC_ROUNDER real((real_bits)3 << (HC_MANTISSA - 1))

HC_FN real hc_round(real x) { return (x + HC_ROUNDER) - HC_ROUNDER; }

HC_FN real hc_upper_half(real x) {
    return hc_from_bits(hc_bits(x) & (~(real_bits)0 << (HC_MANTISSA / 2 + 1)));
}

/* What rounding takes from a * b: by a fused multiply-add, or else from Dekker's half products. */
HC_FN real hc_product_error(real a, real b) {
    if (HC_FUSES)
        return hc_mad(a, b, -(a * b));
    real a1 = hc_upper_half(a), a2 = a - a1, b1 = hc_upper_half(b), b2 = b - b1;
    return (((a1 * b1 - a * b) + a1 * b2) + a2 * b1) + a2 * b2;
}

/* 2^(a b) where that is a normal number, exact at integers.
 * Largest relative error: 1e-15 in double, 4e-7 in float. */
HC_FN real hc_exp2(real a, real b) {
    /* The sum's low bits become the result's exponent, bias included. */
    const real rounder = HC_ROUNDER + real(hc_bits(1) >> HC_MANTISSA);
    real rounded = hc_mad(a, b, rounder);
    real f = hc_mad(a, b, rounder - rounded);
    real f2 = f * f;
#if HC_DOUBLE
    /* Coefficients go in pairs, which halves the chain of dependent steps. */
    real c01 = hc_mad(f, 0.24022650695910075, 0.69314718055994617);
    real c23 = hc_mad(f, 0.0096181291076186653, 0.05550410866465167);
    real c45 = hc_mad(f, 0.00015403530424776529, 0.0013333558200794592);
    real c67 = hc_mad(f, 1.3215451633221434e-06, 1.5252672924850737e-05);
    real c89 = hc_mad(f, 7.0709778665081383e-09, 1.0205905413765595e-07);
    real q = hc_mad(f2, hc_mad(f2, hc_mad(f2, hc_mad(f2, c89, c67), c45), c23), c01);
#else
    real even = hc_mad(f2, hc_mad(f2, 0.00133813025F, 0.0555038101F), 0.693147181F);
    real q = hc_mad(f, hc_mad(f2, 0.00966636852F, 0.24022349F), even);
#endif
    real power = hc_from_bits(hc_bits(rounded) << HC_MANTISSA);
    return hc_mad(f * power, q, power);
}

/* log2(x) for x in (0, 1], subnormal numbers included, exact at powers of two.
 * Largest relative error: 1e-15 in double, 4e-7 in float. */
HC_FN real hc_log2(real x) {
    real_bits bits = hc_bits(x * real(0x1p60));
    real_bits exponent = (bits + (hc_bits(1) - hc_bits(real(0.7071067811865476)))) >> HC_MANTISSA;
    real m = hc_from_bits(bits - (exponent << HC_MANTISSA) + hc_bits(1));
    real bias = HC_ROUNDER + real((hc_bits(1) >> HC_MANTISSA) + 60);
    real s = (m - 1) / hc_mad(x, 0, m + 1); /* x * 0 carries a NaN through */
    real w = s * s;
#if HC_DOUBLE
    real w2 = w * w;
    real even = hc_mad(w2, 0.24291608539949641, 0.32061638813224808);
    real odd = hc_mad(w2, 0.26144424935222044, 0.41219840204827513);
    even = hc_mad(w2, hc_mad(w2, even, 0.57707801724632857), 2.8853900817779272);
    real q = hc_mad(w, hc_mad(w2, odd, 0.96179669392433453), even);
#else
    real q = hc_mad(w, hc_mad(w, 0.595759607F, 0.961588947F), 2.88539042F);
#endif
    return hc_mad(s, q, hc_from_bits(hc_bits(HC_ROUNDER) + exponent) - bias);
}

#endif
