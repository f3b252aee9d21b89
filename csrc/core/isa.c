/* The kernels of each instruction set, and the choice among them. */
#include "core/isa.h"

#include <string.h>

#include "core/processor.h"

#if HC_IS_X86
#define EACH_ISA(X) X(baseline, "baseline") X(avx2, "avx2") X(avx512, "avx512")
#elif defined(__aarch64__) || defined(_M_ARM64)
#define EACH_ISA(X) X(baseline, "neon")
#else
#define EACH_ISA(X) X(baseline, "baseline")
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
