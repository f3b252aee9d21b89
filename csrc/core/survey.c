/* An easing's extremes, end jumps and swing. */
#include <math.h>

#include "core/knots.h"

static void survey_knots(const hc_ease *ease, const hc_knot *knots, size_t count, hc_survey *s) {
    bool rises = false, falls = false;
    double steepest = 0, leaps = 0;
    *s = (hc_survey){.low = knots[0].y, .high = knots[0].y};
    for (const hc_knot *a = knots, *b = a + 1; b < knots + count; a++, b++) {
        double rise = b->y - a->y;
        s->low = fmin(s->low, b->y);
        s->high = fmax(s->high, b->y);
        rises |= rise > 0;
        falls |= rise < 0;
        if (a->jumps) {
            /* In a piece, a run of tiny x can all round to the ratio at its end. */
            double ratio_a = hc_lerp(ease->m, ease->n, a->x);
            double ratio_b = hc_lerp(ease->m, ease->n, b->x);
            s->head_jump += ratio_a == ease->m ? rise : 0;
            s->tail_jump += ratio_b == ease->n ? rise : 0;
            leaps += fabs(rise);
        }
        /* Just inside the arc, since a corner has two slopes. */
        steepest = fmax(steepest, fabs(hc_slope(ease, hc_lerp(a->x, b->x, 1e-9))));
        steepest = fmax(steepest, fabs(hc_slope(ease, hc_lerp(b->x, a->x, 1e-9))));
    }
    if (rises && falls) {
        s->swing = fmin(steepest / 2, 1e30);
        s->leap = leaps;
    }
}

hc_status hc_take_survey(const hc_ease *ease, hc_survey *survey) {
    hc_list knots = hc_knots(ease, true);
    if (knots.status == HC_OK)
        survey_knots(ease, knots.items, knots.count, survey);
    free(knots.items);
    return knots.status;
}
