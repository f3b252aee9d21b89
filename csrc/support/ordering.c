#include "support/ordering.h"

#include <stdlib.h>
#include <string.h>

static bool is_before(const hc_sort_key *a, const hc_sort_key *b) {
    return a->first < b->first || (a->first == b->first && a->second < b->second);
}

static void merge_sort(hc_sort_key *keys, size_t count, hc_sort_key *spare) {
    enum { FEW = 12 };
    if (count <= FEW) {
        for (size_t i = 1, at; i < count; i++) {
            hc_sort_key key = keys[i];
            for (at = i; at && is_before(&key, &keys[at - 1]); at--)
                keys[at] = keys[at - 1];
            keys[at] = key;
        }
        return;
    }
    size_t half = count / 2, left = 0, right = half;
    merge_sort(keys, half, spare);
    merge_sort(keys + half, count - half, spare);
    if (!is_before(&keys[half], &keys[half - 1]))
        return;
    memcpy(spare, keys, half * sizeof *keys);
    for (hc_sort_key *out = keys; left < half; out++)
        *out =
            right < count && is_before(&keys[right], &spare[left]) ? keys[right++] : spare[left++];
}

bool hc_sort(hc_sort_key *keys, size_t count) {
    hc_sort_key *spare = malloc((count / 2 + 1) * sizeof *spare);
    if (!spare)
        return false;
    merge_sort(keys, count, spare);
    free(spare);
    return true;
}

static uint64_t hash_of(double key) {
    uint64_t bits;
    key += 0.0; /* so that -0 is 0 */
    memcpy(&bits, &key, sizeof bits);
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9U >> 32;
}

bool hc_number_keys(const double *keys, size_t count, uint32_t *numbers) {
    size_t size = 16;
    while (size < 2 * count)
        size *= 2;
    uint32_t *first_use = calloc(size, sizeof *first_use), distinct = 0; /* a row plus 1, or 0 */
    if (!first_use)
        return false;
    for (size_t row = 0; row < count; row++) {
        size_t place = hash_of(keys[row]) & (size - 1);
        while (first_use[place] && keys[first_use[place] - 1] != keys[row])
            place = (place + 1) & (size - 1);
        if (first_use[place]) {
            numbers[row] = numbers[first_use[place] - 1];
        } else {
            first_use[place] = (uint32_t)row + 1;
            numbers[row] = distinct++;
        }
    }
    free(first_use);
    return true;
}
