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

enum { RUN = 64 };

/* The two halves of 1 << i, since not every instruction set shifts each lane by its own count. */
#define FOUR_BITS(i) 1U << (i), 2U << (i), 4U << (i), 8U << (i)
#define ALL_BITS                                                                                   \
    FOUR_BITS(0), FOUR_BITS(4), FOUR_BITS(8), FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),         \
        FOUR_BITS(24), FOUR_BITS(28)
static const uint32_t LOW_BITS[RUN] = {ALL_BITS}, HIGH_BITS[RUN] = {[RUN / 2] = ALL_BITS};

/* Returns a bit for each pixel that differs. */
HC_INLINE uint64_t subtract_run(const uint8_t *restrict rgba, const uint8_t *restrict above,
                                uint32_t *restrict change, size_t n, size_t remaining,
                                hc_sums *sums) {
    const uint32_t high_bits = 0x80808080U;
    uint32_t any = 0, plain = 0, late = 0;
    for (size_t i = 0; i < n; i++) {
        /* Subtracts byte by byte, with no borrow between them. */
        uint32_t a = load(rgba, i), b = load(above, i);
        change[i] = (((a | high_bits) - (b & ~high_bits)) ^ ((a ^ ~b) & high_bits)) & 0xFFFFFF;
        any |= change[i];
    }
    if (!any)
        return 0;
    uint32_t low = 0, high = 0;
    for (uint32_t i = 0; i < n; i++) {
        uint32_t differs = 0U - (change[i] != 0);
        low |= differs & LOW_BITS[i];
        high |= differs & HIGH_BITS[i];
        uint32_t green = change[i] >> 8 & 255, blue = change[i] >> 16;
        uint32_t sum = (change[i] & 255) + green + blue;
        plain += sum;
        late += 3 * i * sum + green + 2 * blue;
    }
    sums->plain += plain;
    sums->weighted += 3 * (uint64_t)remaining * plain - late;
    return (uint64_t)high << 32 | low;
}

static hc_sums subtract_rows(const uint8_t *rgba, const uint8_t *above, size_t width,
                             uint32_t *change, uint64_t *changed) {
    hc_sums sums = {0, 0};
    size_t x = 0;
    for (; x + RUN <= width; x += RUN)
        *changed++ = subtract_run(rgba + 4 * x, above + 4 * x, change + x, RUN, width - x, &sums);
    *changed = subtract_run(rgba + 4 * x, above + 4 * x, change + x, width - x, width - x, &sums);
    return sums;
}

const hc_pixel_kernels HC_VARIANT(hc_pixels) = {unpremultiply, to_yuv420, subtract_rows};
