/* The kernels of each instruction set, and the one in use. */
#ifndef HC_ISA_H
#define HC_ISA_H

#include "core/ease.h"
#include "core/holds.h"
#include "core/pixels.h"

typedef struct {
    const char *name;
    const hc_curve_kernels *curves; /* by hc_quantity */
    const hc_hold_kernels *holds;
    const hc_pixel_kernels *pixels;
} hc_kernel_set;

/* Threads that race to make the first call all store the same pointer. */
#if defined(_MSC_VER)
typedef const hc_kernel_set *volatile hc_shared_pointer;
#else
typedef const hc_kernel_set *_Atomic hc_shared_pointer;
#endif

extern hc_shared_pointer hc_chosen_kernels;
const hc_kernel_set *hc_choose_kernels(void);

static inline const hc_kernel_set *hc_kernels(void) {
    const hc_kernel_set *chosen = hc_chosen_kernels;
    return chosen ? chosen : hc_choose_kernels();
}

#endif
