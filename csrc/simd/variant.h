/* Each file in this folder is compiled once for every instruction set, named by HC_ISA. */
#ifndef HC_VARIANT_H
#define HC_VARIANT_H

#include <stddef.h>
#include <stdint.h>

#ifndef HC_ISA
#define HC_ISA baseline
#endif

#define HC_PASTE(name, isa) name##_##isa
#define HC_EXPAND(name, isa) HC_PASTE(name, isa)
#define HC_VARIANT(name) HC_EXPAND(name, HC_ISA)

/* Promises that no pass of the next loop reads what another writes. */
#if defined(__clang__)
#define HC_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define HC_INDEPENDENT _Pragma("GCC ivdep")
#else
#define HC_INDEPENDENT __pragma(loop(ivdep))
#endif

/* Asks for memory that will soon be read. It may lie past the end of its array. */
static inline void hc_prefetch(const void *array, size_t bytes_ahead) {
#if defined(__GNUC__)
    __builtin_prefetch((const void *)((uintptr_t)array + bytes_ahead)); // NOLINT(*-int-to-ptr)
#endif
}

#endif
