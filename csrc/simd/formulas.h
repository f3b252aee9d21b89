/* The shaders' easing formulas, compiled as C. */
#ifndef HC_FORMULAS_H
#define HC_FORMULAS_H

#include "simd/prelude.h"

#include "math.glsl"

#include "families.glsl"

HC_FN real hc_family(int family, real t, real rest, vec4 p) {
    switch (family) {
#define FAMILY(constant, name, ...)                                                                \
    case HC_##constant:                                                                            \
        return hc_##name(t, rest, p);
#include "core/families.def"
#undef FAMILY
    default:
        return t;
    }
}

#include "modes.glsl"

#endif
