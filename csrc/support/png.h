/* Compresses rows of a PNG. A sheet's rows mostly equal the row above, so a general compressor
 * spends its time hashing zeros; this one skips them at the speed of a comparison. */
#ifndef HC_PNG_H
#define HC_PNG_H

#include "core/list.h"

#include <stdint.h>

/* Deflate blocks of RGB scan lines under the Up filter, as a list of bytes that the caller frees.
 * `above` is the RGBA row before the first. `adler` is the running checksum of the lines. */
hc_list hc_compress_rows(const uint8_t *rgba, const uint8_t *above, size_t width, size_t height,
                         uint32_t *adler);

#endif
