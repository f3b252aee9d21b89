/* Finds a lane in a table with one load and no search.
 *
 * A lane's key is its bits times an odd multiplier, so no two lanes have one key. The key's top
 * bits, ten or more, pick a bucket that no other lane of the table has. The bucket holds the key
 * with the lane's place xored into its top nine. */
#ifndef HC_LANES_H
#define HC_LANES_H

#include <string.h>

#include "holdcurve.h"

enum { HC_PLACE_BITS = 9 };

/* Equal for equal lanes: adding 0 turns -0 into 0. */
static inline uint64_t hc_lane_key(double lane, uint64_t multiplier) {
    uint64_t bits;
    lane += 0.0;
    memcpy(&bits, &lane, sizeof bits);
    return bits * multiplier;
}

/* The place of the lane with this key, from its bucket; or, if the table lacks it, 512 or more. */
static inline uint64_t hc_lane_place(uint64_t key, uint64_t bucket) {
    uint64_t difference = key ^ bucket;
    return difference << HC_PLACE_BITS | difference >> (64 - HC_PLACE_BITS);
}

#endif
