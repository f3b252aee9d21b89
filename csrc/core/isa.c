/* Finds the instruction sets that this processor runs, and picks one. */
#include "core/isa.h"

#include <string.h>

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
    extern const hc_curve_kernels hc_curves_##isa[];                                               \
    extern const hc_hold_kernels hc_holds_##isa;                                                   \
    extern const hc_pixel_kernels hc_pixels_##isa;
#define ROW(isa, name) {name, hc_curves_##isa, &hc_holds_##isa, &hc_pixels_##isa},

EACH_ISA(DECLARE)
static const hc_kernel_set ISAS[] = {EACH_ISA(ROW)};

hc_shared_pointer hc_chosen_kernels;

const hc_kernel_set *hc_choose_kernels(void) {
    const hc_kernel_set *fastest = &ISAS[count_supported() - 1];
    hc_chosen_kernels = fastest;
    return fastest;
}

const char *hc_isa(void) { return hc_kernels()->name; }

const char *hc_isa_at(size_t index) { return index < count_supported() ? ISAS[index].name : NULL; }

hc_status hc_use_isa(const char *name) {
    for (size_t i = 0; hc_isa_at(i); i++) {
        if (strcmp(name, ISAS[i].name) == 0) {
            hc_chosen_kernels = &ISAS[i];
            return HC_OK;
        }
    }
    return HC_UNKNOWN_NAME;
}
