#include "support/png.h"

#include "core/isa.h"
#include "support/deflate.h"

enum { UP_FILTER = 2, ADLER_MODULUS = 65521, HASH_BITS = 12, BLOCK_TOKENS = 1 << 16 };

/* One row's differences from the row above, a word for each pixel, and where each pair of them
 * was last seen. A stale place does no harm: every match is checked. */
typedef struct {
    uint32_t *change;
    size_t width;
    uint32_t seen[1 << HASH_BITS];
} row;

/* How many pixels from x on repeat those `back` pixels earlier. */
static size_t match_length(const row *r, size_t x, size_t back) {
    enum { STEP = 8 };
    const uint32_t *here = r->change + x, *earlier = here - back;
    size_t n = 0, most = r->width - x;
    while (n + STEP <= most && memcmp(here + n, earlier + n, STEP * sizeof *here) == 0)
        n += STEP;
    while (n < most && here[n] == earlier[n])
        n++;
    return n;
}

static hc_token *put_match(hc_token *out, size_t pixels, size_t back) {
    for (size_t left = 3 * pixels; left;) {
        size_t length = left < HC_LONGEST_MATCH ? left : HC_LONGEST_MATCH;
        *out++ = (hc_token){(uint16_t)length, (uint16_t)(3 * back)};
        left -= length;
    }
    return out;
}

/* Each pixel continues a run, repeats an earlier stretch of its row, or is spelled out. */
static hc_token *put_row(row *r, hc_token *out) {
    const uint32_t *change = r->change;
    *out++ = (hc_token){UP_FILTER, 0};
    for (size_t x = 0; x < r->width;) {
        size_t back = 1, n = x && change[x] == change[x - 1] ? match_length(r, x, 1) : 0;
        if (!n && change[x] && x + 1 < r->width) {
            uint32_t hash = (change[x] * 0x9E3779B1U + change[x + 1]) * 0x85EBCA6BU;
            uint32_t *seen = &r->seen[hash >> (32 - HASH_BITS)];
            back = x - *seen;
            n = *seen < x && back <= HC_FURTHEST_MATCH / 3 ? match_length(r, x, back) : 0;
            n = n < HC_LONGEST_MATCH / 3 ? n : HC_LONGEST_MATCH / 3;
            *seen = (uint32_t)x;
        }
        out = put_match(out, n, back);
        for (int shift = 0; !n && shift < 24; shift += 8)
            *out++ = (hc_token){change[x] >> shift & 255, 0};
        x += n ? n : 1;
    }
    return out;
}

static void flush(const hc_token *tokens, size_t n, hc_list *bytes) {
    if (hc_reserve(bytes, hc_deflate_bound(n)))
        bytes->count += hc_deflate(tokens, n, (uint8_t *)bytes->items + bytes->count);
}

hc_list hc_compress_rows(const uint8_t *rgba, const uint8_t *above, size_t width, size_t height,
                         uint32_t *adler) {
    hc_list bytes = hc_list_of(1, SIZE_MAX);
    size_t line = 1 + 3 * width;
    row r = {.change = malloc((width + 1) * sizeof *r.change), .width = width};
    hc_token *tokens = malloc((BLOCK_TOKENS + line) * sizeof *tokens), *end = tokens;
    uint64_t low = *adler & 0xFFFF, high = *adler >> 16;
    if (!r.change || !tokens)
        bytes.status = HC_NO_MEMORY;
    for (size_t y = 0; y < height && bytes.status == HC_OK; y++, above = rgba, rgba += 4 * width) {
        hc_sums sums = hc_kernels()->pixels->subtract_rows(rgba, above, width, r.change);
        high = (high + line * (low + UP_FILTER) + sums.weighted) % ADLER_MODULUS;
        low = (low + UP_FILTER + sums.plain) % ADLER_MODULUS;
        end = put_row(&r, end);
        if (end - tokens >= BLOCK_TOKENS || y + 1 == height) {
            flush(tokens, (size_t)(end - tokens), &bytes);
            end = tokens;
        }
    }
    *adler = (uint32_t)(high << 16 | low);
    free(r.change);
    free(tokens);
    return bytes;
}
