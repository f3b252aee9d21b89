/* Pixels are read as little-endian words: red is the low byte. */
#include "core/pixels.h"

#include <string.h>

#include "core/ease.h"
#include "simd/variant.h"

HC_INLINE uint32_t load(const uint8_t *rgba, size_t i) {
    uint32_t pixel;
    memcpy(&pixel, rgba + 4 * i, sizeof pixel);
    return pixel;
}

HC_INLINE uint32_t brighten(uint32_t pixel, int shift, float gain) {
    float value = (float)(int32_t)((pixel >> shift) & 255) * gain + 0.5F;
    return (uint32_t)(int32_t)(value < 255 ? value : 255) << shift;
}

static void unpremultiply(uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = load(rgba, i);
        float alpha = (float)(int32_t)(pixel >> 24), gain = alpha > 0 ? 255 / alpha : 0;
        pixel = (pixel & 0xFF000000U) | brighten(pixel, 0, gain) | brighten(pixel, 8, gain) |
                brighten(pixel, 16, gain);
        memcpy(rgba + 4 * i, &pixel, sizeof pixel);
    }
}

/* BT.709's weights of red and blue, and a weight in 16-bit fixed point for a limited range. */
#define KR 0.2126
#define KB 0.0722
#define KG (1 - KR - KB)
#define FIXED(weight, range) ((uint32_t)((weight) * (range) / 255 * 65536 + 0.5))

static void luma_row(const uint8_t *restrict rgba, uint8_t *restrict luma, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel = load(rgba, x);
        uint32_t sum = FIXED(KR, 219) * (pixel & 255) + FIXED(KG, 219) * ((pixel >> 8) & 255) +
                       FIXED(KB, 219) * ((pixel >> 16) & 255);
        luma[x] = (uint8_t)((sum + (16 << 16) + (1 << 15)) >> 16);
    }
}

static void chroma_row(const uint8_t *restrict upper, const uint8_t *restrict lower,
                       uint8_t *restrict u, uint8_t *restrict v, size_t count) {
    const uint32_t alternate = 0x00FF00FF, middle = (128 << 18) + (1 << 17);
    for (size_t x = 0; x < count; x++) {
        uint32_t a = load(upper, 2 * x), b = load(upper, 2 * x + 1);
        uint32_t c = load(lower, 2 * x), d = load(lower, 2 * x + 1);
        uint32_t red_blue = (a & alternate) + (b & alternate) + (c & alternate) + (d & alternate);
        uint32_t green = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8;
        uint32_t red = red_blue & 0xFFFF, blue = red_blue >> 16;
        u[x] = (uint8_t)((middle + FIXED(1.0, 112) * blue - FIXED(KR / (1 - KB), 112) * red -
                          FIXED(KG / (1 - KB), 112) * green) >>
                         18);
        v[x] = (uint8_t)((middle + FIXED(1.0, 112) * red - FIXED(KB / (1 - KR), 112) * blue -
                          FIXED(KG / (1 - KR), 112) * green) >>
                         18);
    }
}

static void to_yuv420(const uint8_t *rgba, size_t width, size_t height, const hc_plane planes[3]) {
    for (size_t y = 0; y < height; y += 2) {
        const uint8_t *upper = rgba + 4 * width * y, *lower = upper + 4 * width;
        luma_row(upper, planes[0].data + planes[0].stride * y, width);
        luma_row(lower, planes[0].data + planes[0].stride * (y + 1), width);
        chroma_row(upper, lower, planes[1].data + planes[1].stride * (y / 2),
                   planes[2].data + planes[2].stride * (y / 2), width / 2);
    }
}

static void filter_up(const uint8_t *rgba, const uint8_t *above, size_t width, size_t height,
                      uint8_t *lines) {
    enum { UP = 2, RUN = 16 };
    for (size_t y = 0; y < height; y++, above = rgba, rgba += 4 * width, lines += 3 * width) {
        *lines++ = UP;
        memset(lines, 0, 3 * width);
        for (size_t x = 0; x < width; x += RUN) {
            size_t end = x + RUN < width ? x + RUN : width;
            uint32_t changed = end - x < RUN;
            if (!changed)
                for (size_t i = 0; i < RUN; i++)
                    changed |= load(rgba, x + i) ^ load(above, x + i);
            for (size_t i = x; changed && i < end; i++)
                for (size_t c = 0; c < 3; c++)
                    lines[3 * i + c] = (uint8_t)(rgba[4 * i + c] - above[4 * i + c]);
        }
    }
}

const hc_pixel_kernels HC_VARIANT(hc_pixels) = {unpremultiply, to_yuv420, filter_up};
