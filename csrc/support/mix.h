/* Mixes short sounds into a block of samples. */
#ifndef HC_MIX_H
#define HC_MIX_H

#include <stddef.h>
#include <stdint.h>

/* Adds a copy of a sound at each start, as much of it as lies within the block. */
static inline void hc_add_sound(float *restrict block, int64_t size, const float *restrict sound,
                                int64_t length, const int64_t *starts, size_t count) {
    for (const int64_t *start = starts; start < starts + count; start++) {
        if (*start >= size || *start <= -length)
            continue;
        int64_t stop = *start + length < size ? *start + length : size;
        for (int64_t i = *start > 0 ? *start : 0; i < stop; i++)
            block[i] += sound[i - *start];
    }
}

#endif
