/* The hold kernels. */
#include "simd/holds_cut.h"
#include "simd/holds_edges.h"
#include "simd/holds_pack.h"

const hc_hold_kernels HC_VARIANT(hc_holds) = {fill, edges, ratios_of, visible,
                                              clip, pack,  pack_wide};
