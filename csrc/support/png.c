#include "support/png.h"

#include "core/isa.h"
#include "support/deflate.h"

enum { UP_FILTER = 2, ADLER_MODULUS = 65521, HASH_BITS = 12, BLOCK_TOKENS = 1 << 15 };

/* One row's differences from the row above, a word for each pixel, and where each pair of them
 * was last seen. A stale place does no harm: every match is checked. */
typedef struct {
    uint32_t *change;
    uint64_t *changed; /* a bit for each pixel that differs, and one more past the last */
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

/* The first pixel from x on that differs from the one above, or else the row's width. */
static size_t next_change(const row *r, size_t x) {
    size_t word = x / 64;
    uint64_t bits = r->changed[word] >> x % 64 << x % 64;
    while (!bits)
        bits = r->changed[++word];
    double lowest = (double)(bits & (0 - bits)); /* its exponent finds the bit */
    memcpy(&bits, &lowest, sizeof bits);
    return 64 * word + (size_t)(bits >> 52) - 1023;
}

static hc_token *put_match(hc_token *out, size_t pixels, size_t back) {
    for (size_t left = 3 * pixels; left;) {
        size_t length = left < HC_LONGEST_MATCH ? left : HC_LONGEST_MATCH;
        *out++ = hc_match(length, 3 * back);
        left -= length;
    }
    return out;
}

/* Each pixel continues a run, repeats an earlier stretch of its row, or is spelled out. */
static hc_token *put_row(row *r, hc_token *out) {
    const uint32_t *change = r->change;
    *out++ = HC_ONE_BYTE + UP_FILTER;
    for (size_t x = 0; x < r->width;) {
        if (!change[x]) {
            size_t stop = next_change(r, x);
            if (!x || change[x - 1])
                *out++ = 0, x++;
            out = put_match(out, stop - x, 1);
            x = stop;
            continue;
        }
        size_t back = 1, n = x && change[x] == change[x - 1] ? match_length(r, x, 1) : 0;
        if (!n && x + 1 < r->width) {
            uint32_t hash = (change[x] * 0x9E3779B1U + change[x + 1]) * 0x85EBCA6BU;
            uint32_t *seen = &r->seen[hash >> (32 - HASH_BITS)];
            back = x - *seen;
            n = *seen < x && back <= HC_FURTHEST_MATCH / 3 ? match_length(r, x, back) : 0;
            n = n < HC_LONGEST_MATCH / 3 ? n : HC_LONGEST_MATCH / 3;
            *seen = (uint32_t)x;
        }
        if (n)
            out = put_match(out, n, back);
        else
            *out++ = change[x];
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
    row r = {.change = malloc((width + 1) * sizeof *r.change),
             .changed = malloc((width / 64 + 1) * sizeof *r.changed),
             .width = width};
    hc_token *tokens = malloc((BLOCK_TOKENS + line) * sizeof *tokens), *end = tokens;
    uint64_t low = *adler & 0xFFFF, high = *adler >> 16;
    if (!r.change || !r.changed || !tokens)
        bytes.status = HC_NO_MEMORY;
    for (size_t y = 0; y < height && bytes.status == HC_OK; y++, above = rgba, rgba += 4 * width) {
        hc_sums sums = hc_kernels()->pixels->subtract_rows(rgba, above, width, r.change, r.changed);
        r.changed[width / 64] |= (uint64_t)1 << width % 64;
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
    free(r.changed);
    free(tokens);
    return bytes;
}
