/* How many of its kind's instruction sets this processor runs, from the baseline up.
 *
 * It asks the processor itself. __builtin_cpu_supports reads a table that the compiler's runtime
 * must fill, and Zig's leaves that empty. */
#ifndef HC_PROCESSOR_H
#define HC_PROCESSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#define HC_IS_X86 1

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static cpuid_leaf cpuid(uint32_t leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (cpuid_leaf){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static uint32_t registers_saved(void) { return (uint32_t)_xgetbv(0); }
#else
static cpuid_leaf cpuid(uint32_t leaf) {
    cpuid_leaf r;
    __asm__("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
    return r;
}

static uint32_t registers_saved(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

/* An instruction set is of use only if the system also saves its registers. */
static size_t count_supported(void) {
    const uint32_t fma = 1U << 12, xgetbv = 1U << 27, avx = 1U << 28; /* in leaf 1 */
    const uint32_t avx2 = 1U << 5, avx512_f_dq_bw_vl = 0xC0030000;    /* in leaf 7 */
    const uint32_t ymm = 0x06, zmm = 0xE0;
    if (cpuid(0).eax < 7 || !has_all(cpuid(1).ecx, fma | xgetbv | avx))
        return 1;
    uint32_t features = cpuid(7).ebx, saved = registers_saved();
    if (!has_all(features, avx2) || !has_all(saved, ymm))
        return 1;
    return has_all(features, avx512_f_dq_bw_vl) && has_all(saved, zmm) ? 3 : 2;
}
#else
#define HC_IS_X86 0

static size_t count_supported(void) { return 1; }
#endif

#endif
