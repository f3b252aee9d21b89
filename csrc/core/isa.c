#include "core/isa.h"

#if defined(__x86_64__) || defined(_M_X64)
#define EACH_ISA(X) X(baseline, "baseline") X(avx2, "avx2") X(avx512, "avx512")
#if defined(_MSC_VER)
#include <intrin.h>

static size_t count_supported(void) {
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const int fma_and_xsave = (1 << 12) | (1 << 27);
    const unsigned f_dq_bw_vl = (1U << 16) | (1U << 17) | (1U << 30) | (1U << 31);
    if ((basic[2] & fma_and_xsave) != fma_and_xsave || !(extended[1] & (1 << 5)) ||
        (_xgetbv(0) & 0x06) != 0x06)
        return 1;
    return (extended[1] & f_dq_bw_vl) == f_dq_bw_vl && (_xgetbv(0) & 0xE0) == 0xE0 ? 3 : 2;
}
#else
static size_t count_supported(void) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return 1;
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    return avx512 ? 3 : 2;
}
#endif
#else
#if defined(__aarch64__) || defined(_M_ARM64)
#define EACH_ISA(X) X(baseline, "neon")
#else
#define EACH_ISA(X) X(baseline, "baseline")
#endif
static size_t count_supported(void) { return 1; }
#endif

#define DECLARE(isa, name)                                                                         \
    extern const hc_curve_kernels hc_values_##isa, hc_slopes_##isa;                                \
    extern const hc_hold_kernels hc_holds_##isa;                                                   \
    extern const hc_pixel_kernels hc_pixels_##isa;
#define ROW(isa, name)                                                                             \
    {name, &hc_values_##isa, &hc_slopes_##isa, &hc_holds_##isa, &hc_pixels_##isa},

EACH_ISA(DECLARE)
static const hc_isa ISAS[] = {EACH_ISA(ROW)};

const hc_isa *hc_kernels = ISAS;

size_t hc_supported_isas(const hc_isa **first) {
    *first = ISAS;
    return count_supported();
}
