/* Lane tables. */
#include "core/lanes.h"

#include <math.h>
#include <stdlib.h>

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15) /* 2^64 / phi, which scatters any keys well */

/* What a bucket holds for no lane. It differs from all its keys in their tenth bit. */
static uint64_t vacancy(const hc_lane_table *table, size_t bucket) {
    return ~((uint64_t)bucket << table->shift);
}

/* Puts each lane into its bucket, or empties them all again if two lanes share one. */
static bool try_multiplier(hc_lane_table *table) {
    size_t placed = 0;
    for (; placed < table->count; placed++) {
        uint64_t key = hc_lane_key(table->lane[placed], table->multiplier);
        size_t bucket = (size_t)(key >> table->shift);
        if (table->bucket[bucket] == vacancy(table, bucket))
            table->bucket[bucket] = key ^ (uint64_t)placed << (64 - HC_PLACE_BITS);
        else if (hc_lane_place(key, table->bucket[bucket]) >= HC_GRID_STEPS)
            break;
    }
    if (placed == table->count)
        return true;
    while (placed--) {
        size_t bucket =
            (size_t)(hc_lane_key(table->lane[placed], table->multiplier) >> table->shift);
        table->bucket[bucket] = vacancy(table, bucket);
    }
    return false;
}

hc_status hc_make_lane_table(const double *lanes, size_t count, hc_lane_table *table) {
    if (count == 0 || count > HC_GRID_STEPS)
        return HC_TOO_MANY_LANES;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(lanes[i]))
            return HC_NOT_FINITE;
    /* With count^2 / 8 buckets, about one multiplier in e^4 keeps all lanes apart. */
    int bits = HC_PLACE_BITS + 1;
    while ((size_t)1 << bits < count * count / 8)
        bits++;
    table->count = count;
    table->shift = 64 - bits;
    memcpy(table->lane, lanes, count * sizeof *lanes);
    for (size_t bucket = 0; bucket < (size_t)1 << bits; bucket++)
        table->bucket[bucket] = vacancy(table, bucket);
    for (uint64_t seed = GOLDEN_RATIO;; seed = seed * GOLDEN_RATIO + 1) {
        table->multiplier = (seed ^ seed >> 32) | 1;
        if (try_multiplier(table))
            return HC_OK;
    }
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

hc_status hc_list_lanes(const hc_holds *holds, double *lanes, size_t *count) {
    enum { BITS = 12, BUCKETS = 1 << BITS };
    uint16_t seen[BUCKETS] = {0}; /* one more than a place in `found` */
    double found[HC_GRID_STEPS];
    size_t n = 0;
    for (int column = HC_LEFT1; column <= HC_RIGHT2; column++) {
        for (size_t row = 0; row < holds->count; row++) {
            double lane = holds->column[column][row];
            size_t bucket = (size_t)(hc_lane_key(lane, GOLDEN_RATIO) >> (64 - BITS));
            while (seen[bucket] && found[seen[bucket] - 1] != lane)
                bucket = (bucket + 1) % BUCKETS;
            if (seen[bucket])
                continue;
            if (n == HC_GRID_STEPS)
                return HC_TOO_MANY_LANES;
            found[n++] = lane + 0.0;
            seen[bucket] = (uint16_t)n;
        }
    }
    qsort(found, n, sizeof *found, ascending);
    memcpy(lanes, found, n * sizeof *found);
    *count = n;
    return HC_OK;
}
