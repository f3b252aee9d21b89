/* Conversions of the RGBA pixels that OpenGL returns. */
#ifndef HC_PIXELS_H
#define HC_PIXELS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *data;
    size_t stride; /* bytes from one row to the next */
} hc_plane;

/* What Adler-32 needs of some bytes: their sum, and that with the k-th from last taken k times. */
typedef struct {
    uint64_t plain, weighted;
} hc_sums;

typedef struct {
    /* Turns premultiplied alpha into straight alpha, in place. */
    void (*unpremultiply)(uint8_t *rgba, size_t count);
    /* Writes limited-range BT.709 Y, U and V planes, 4:2:0. Both sizes are even. */
    void (*to_yuv420)(const uint8_t *rgba, size_t width, size_t height, const hc_plane planes[3]);
    /* Writes each pixel's red, green and blue minus those above, as the low bytes of a word;
     * and width / 64 + 1 words with a bit for each pixel in which they differ. */
    hc_sums (*subtract_rows)(const uint8_t *rgba, const uint8_t *above, size_t width,
                             uint32_t *change, uint64_t *changed);
} hc_pixel_kernels;

#endif
