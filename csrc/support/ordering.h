/* Numbers and sorts keys. */
#ifndef HC_ORDERING_H
#define HC_ORDERING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double first, second;
    size_t row;
} hc_sort_key;

/* A stable sort, which is quick where long stretches are in order already. False if memory ran out.
 */
bool hc_sort(hc_sort_key *keys, size_t count);

/* Gives equal keys one number, counting from 0 in order of first use. The same. */
bool hc_number_keys(const double *keys, size_t count, uint32_t *numbers);

#endif
