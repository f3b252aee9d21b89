#include "holdcurve.h"

const char *hc_status_text(hc_status status) {
    switch (status) {
    case HC_OK:
        return "is fine";
    case HC_NO_MEMORY:
        return "needs more memory than there is";
    case HC_TOO_MANY:
        return "needs more than 4,000,000 points";
    case HC_UNKNOWN_NAME:
        return "is not a known name";
    case HC_NO_SUCH_PARAMETER:
        return "is not a parameter of this easing";
    case HC_NOT_FINITE:
        return "must be finite";
    case HC_NOT_POSITIVE:
        return "must be positive";
    case HC_TOO_LARGE:
        return "must lie between -1e6 and 1e6";
    case HC_TOO_SMALL:
        return "must be at least 1e-6";
    case HC_NOT_A_RATIO:
        return "must lie in [0, 1]";
    case HC_NOT_A_BEZIER:
        return "needs four numbers: cubic-bezier(x1, y1, x2, y2)";
    case HC_NOT_AN_EASE:
        return "is not an easing";
    case HC_EQUAL_ENDS:
        return "starts and ends at the same value";
    case HC_BELOW_ROUNDING:
        return "is finer than rounding";
    case HC_TOO_MANY_LANES:
        return "must have 1 to 512 lanes";
    case HC_NOT_STEPS:
        return "needs a whole number from 1 to 10,000, and may add jump-start, jump-end, jump-both "
               "or, with two steps or more, jump-none";
    }
    return "has an unknown status";
}
