/* Writes literals and matches as one deflate block with its own Huffman codes (RFC 1951). */
#ifndef HC_DEFLATE_H
#define HC_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

enum { HC_LONGEST_MATCH = 258, HC_FURTHEST_MATCH = 32768 };

/* A byte; or, with a distance, a copy of `value` bytes from that far back. */
typedef struct {
    uint16_t value, distance;
} hc_token;

/* The most bytes that a block of n tokens can take. */
static inline size_t hc_deflate_bound(size_t n) { return 6 * n + 512; }

/* Writes a block that is not the last, padded to a whole byte. Returns its size. */
size_t hc_deflate(const hc_token *tokens, size_t n, uint8_t *out);

#endif
