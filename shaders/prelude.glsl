// What the easing formulas need beyond plain GLSL. csrc/simd/prelude.h is its twin for C.
#define HC_FN
#define HC_DOUBLE 0
#define HC_TINY 1e-30

float hc_mad(float a, float b, float c) { return a * b + c; }
float hc_round(float x) { return floor(x + 0.5); }
float hc_exp2(float a, float b) { return exp2(a * b); }
float hc_log2(float x) { return log2(x); }
// GLSL may reorder arithmetic, so the rounding error of a product cannot be recovered.
float hc_product_error(float a, float b) { return 0.0; }
