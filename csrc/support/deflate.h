/* Writes literals and matches as one deflate block with its own Huffman codes (RFC 1951). */
#ifndef HC_DEFLATE_H
#define HC_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

enum { HC_LONGEST_MATCH = 258, HC_FURTHEST_MATCH = 32768 };

/* Three literal bytes, lowest first; or HC_ONE_BYTE plus one; or what hc_match makes. */
typedef uint32_t hc_token;

enum { HC_LENGTH_BITS = 9, HC_ONE_BYTE = 1 << 24, HC_MATCH = 1 << 25 };

static inline hc_token hc_match(size_t length, size_t distance) {
    return (hc_token)(HC_MATCH + (distance << HC_LENGTH_BITS) + length);
}

/* The most bytes that a block of n tokens can take. */
static inline size_t hc_deflate_bound(size_t n) { return 6 * n + 512; }

/* Writes a block that is not the last, padded to a whole byte. Returns its size. */
size_t hc_deflate(const hc_token *tokens, size_t n, uint8_t *out);

#endif
