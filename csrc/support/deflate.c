#include "support/deflate.h"

#include <stdlib.h>
#include <string.h>

enum { END_OF_BLOCK = 256, LITERALS = 286, DISTANCES = 30, LONGEST_CODE = 15 };

typedef struct {
    uint8_t *at;
    uint64_t pending;
    unsigned bits;
} writer;

typedef struct {
    uint32_t count[LITERALS];
    uint16_t code[LITERALS];
    uint8_t length[LITERALS];
} alphabet;

/* A length or distance, as its symbol and the extra bits that follow. */
typedef struct {
    unsigned symbol, extra, extra_bits;
} binned;

/* Stores eight little-endian bytes, of which the whole ones count. */
static inline void put(writer *w, uint64_t value, unsigned bits) {
    w->pending |= value << w->bits;
    w->bits += bits;
    memcpy(w->at, &w->pending, sizeof w->pending);
    w->at += w->bits / 8;
    w->pending >>= w->bits & ~7U;
    w->bits %= 8;
}

/* Deflate's bins double in width after every 2^precision of them. */
static inline binned bin(unsigned value, unsigned precision) {
    float rounded = (float)(value | 1U << precision); /* its exponent finds the highest bit */
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    unsigned shift = (bits >> 23) - 127 - precision;
    return (binned){(shift << precision) + (value >> shift), value & ((1U << shift) - 1), shift};
}

static inline binned bin_length(unsigned length) {
    binned b = length == HC_LONGEST_MATCH ? (binned){28, 0, 0} : bin(length - 3, 2);
    b.symbol += END_OF_BLOCK + 1;
    return b;
}

enum { LENGTH_MASK = (1 << HC_LENGTH_BITS) - 1 };

static inline unsigned distance_of(hc_token match) { return (match - HC_MATCH) >> HC_LENGTH_BITS; }

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Huffman's code lengths for counts raised to at least `floor`. Returns the longest. Merged nodes
 * come out in order of weight, so two queues stand in for a heap. */
static unsigned fit_lengths(alphabet *a, size_t size, uint32_t floor) {
    uint64_t leaves[LITERALS], weight[2 * LITERALS];
    size_t parent[2 * LITERALS], n = 0;
    for (size_t s = 0; s < size; s++)
        if (a->count[s] || s < 2) /* a code needs two symbols */
            leaves[n++] = (uint64_t)(a->count[s] > floor ? a->count[s] : floor) << 16 | s;
    qsort(leaves, n, sizeof *leaves, ascending);
    for (size_t i = 0; i < n; i++)
        weight[i] = leaves[i] >> 16;
    for (size_t leaf = 0, merged = n, node = n; node < 2 * n - 1; node++) {
        weight[node] = 0;
        for (int twice = 0; twice < 2; twice++) {
            int is_leaf = leaf < n && (merged == node || weight[leaf] <= weight[merged]);
            size_t child = is_leaf ? leaf++ : merged++;
            weight[node] += weight[child];
            parent[child] = node;
        }
    }
    unsigned longest = 0;
    for (size_t i = 0; i < n; i++) {
        unsigned depth = 0;
        for (size_t node = i; node != 2 * n - 2; node = parent[node])
            depth++;
        a->length[leaves[i] & 0xFFFF] = (uint8_t)depth;
        longest = depth > longest ? depth : longest;
    }
    return longest;
}

static unsigned reversed(unsigned code, unsigned bits) {
    unsigned result = 0;
    for (unsigned i = 0; i < bits; i++)
        result = result << 1 | (code >> i & 1);
    return result;
}

static void make_codes(alphabet *a, size_t size) {
    for (uint32_t floor = 1; fit_lengths(a, size, floor) > LONGEST_CODE; floor *= 2) {
    }
    for (unsigned length = 1, code = 0; length <= LONGEST_CODE; length++, code *= 2)
        for (size_t s = 0; s < size; s++)
            if (a->length[s] == length)
                a->code[s] = (uint16_t)reversed(code++, length);
}

/* The code lengths go out plainly, in four bits each. */
static void put_header(writer *w, const alphabet *literals, const alphabet *distances) {
    enum { DYNAMIC = 2, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3 };
    put(w, DYNAMIC << 1, 3);
    put(w, LITERALS - 257, 5);
    put(w, DISTANCES - 1, 5);
    put(w, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put(w, i < REPEAT_SYMBOLS ? 0 : 4, 3);
    for (int s = 0; s < LITERALS + DISTANCES; s++)
        put(w, reversed(s < LITERALS ? literals->length[s] : distances->length[s - LITERALS], 4),
            4);
}

/* A symbol's code with its extra bits. */
typedef struct {
    uint32_t bits, size;
} coded;

static inline coded code_of(const alphabet *a, binned b) {
    return (coded){a->code[b.symbol] | b.extra << a->length[b.symbol],
                   a->length[b.symbol] + b.extra_bits};
}

static void count_symbols(const hc_token *tokens, size_t n, alphabet *literals,
                          alphabet *distances) {
    uint32_t lengths[HC_LONGEST_MATCH + 1] = {0}, bytes[3][256] = {{0}};
    for (const hc_token *t = tokens; t < tokens + n; t++) {
        if (*t >= HC_MATCH) {
            lengths[*t & LENGTH_MASK]++;
            distances->count[bin(distance_of(*t) - 1, 1).symbol]++;
        } else if (*t >= HC_ONE_BYTE) {
            bytes[0][*t & 255]++;
        } else {
            bytes[0][*t & 255]++, bytes[1][*t >> 8 & 255]++, bytes[2][*t >> 16]++;
        }
    }
    for (unsigned byte = 0; byte < 256; byte++)
        literals->count[byte] = bytes[0][byte] + bytes[1][byte] + bytes[2][byte];
    for (unsigned length = 3; length <= HC_LONGEST_MATCH; length++)
        literals->count[bin_length(length).symbol] += lengths[length];
}

size_t hc_deflate(const hc_token *tokens, size_t n, uint8_t *out) {
    alphabet literals = {.count[END_OF_BLOCK] = 1}, distances = {0};
    count_symbols(tokens, n, &literals, &distances);
    make_codes(&literals, LITERALS);
    make_codes(&distances, DISTANCES);
    coded of_byte[256], of_length[HC_LONGEST_MATCH + 1];
    for (unsigned byte = 0; byte < 256; byte++)
        of_byte[byte] = code_of(&literals, (binned){byte, 0, 0});
    for (unsigned length = 3; length <= HC_LONGEST_MATCH; length++)
        of_length[length] = code_of(&literals, bin_length(length));

    writer w = {.at = out};
    put_header(&w, &literals, &distances);
    for (const hc_token *t = tokens; t < tokens + n; t++) {
        if (*t >= HC_MATCH) {
            coded a = of_length[*t & LENGTH_MASK];
            coded b = code_of(&distances, bin(distance_of(*t) - 1, 1));
            put(&w, a.bits | (uint64_t)b.bits << a.size, a.size + b.size);
        } else if (*t >= HC_ONE_BYTE) {
            put(&w, of_byte[*t & 255].bits, of_byte[*t & 255].size);
        } else {
            coded a = of_byte[*t & 255], b = of_byte[*t >> 8 & 255], c = of_byte[*t >> 16];
            put(&w, a.bits | (b.bits | (uint64_t)c.bits << b.size) << a.size,
                a.size + b.size + c.size);
        }
    }
    put(&w, literals.code[END_OF_BLOCK], literals.length[END_OF_BLOCK]);
    /* An empty stored block reaches a byte boundary. */
    put(&w, 0, 3);
    put(&w, 0, (8 - w.bits) % 8);
    put(&w, 0xFFFF0000U, 32);
    return (size_t)(w.at - out);
}
