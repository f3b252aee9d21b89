/* What every file that does arithmetic asks of its compiler. */
#ifndef HC_COMPILER_H
#define HC_COMPILER_H

/* A product and a sum that are fused round differently, and a piece would then miss its curve.
 * gcc has no such pragma: it needs -std=c11 or -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(_MSC_VER)
#define HC_INLINE static __forceinline
#else
#define HC_INLINE static inline __attribute__((always_inline, unused))
#endif

#endif
