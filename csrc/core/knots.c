/* The knots of any piece, from the turns of its family's `in` curve. */
#include <float.h>

#include "core/families.h"

#define HC_DOUBLE 1
#include "simd/formulas.h"

static const hc_branch BRANCHES[4][2] = {
    [HC_IN] = {{0, 1}},
    [HC_OUT] = {{1, -1}},
    [HC_IN_OUT] = {{0, 0.5}, {1, -0.5}},
    [HC_OUT_IN] = {{0.5, -0.5}, {0.5, 0.5}},
};

static void add_x(const hc_finder *f, double x) {
    if (x > 0 && x < 1)
        hc_push(f->knots, &(hc_knot){.x = x});
}

void hc_add_turn(const hc_finder *f, double t) {
    if (t >= 0 && t <= 1)
        add_x(f, (f->branch.quiet + f->branch.reach * t - f->ease->m) / (f->ease->n - f->ease->m));
}

/* -1, 0 or 1 as the piece at x is before, on or past a ratio. */
static int side_of(const hc_ease *ease, double x, double ratio) {
    double at = hc_lerp(ease->m, ease->n, x);
    return ((at > ratio) - (at < ratio)) * (ease->m < ease->n ? 1 : -1);
}

/* Adds the adjacent floats between which the piece reaches the quiet end, and leaves it. */
static void add_jump(const hc_finder *f) {
    for (int side = 0; side <= 1; side++) {
        double before = 0, after = 1, quiet = f->branch.quiet;
        if (side_of(f->ease, before, quiet) >= side || side_of(f->ease, after, quiet) < side)
            continue;
        for (double x; (x = hc_float_between(before, after)) != before;) {
            if (side_of(f->ease, x, quiet) < side)
                before = x;
            else
                after = x;
        }
        double step = (hc_value(f->ease, after) - hc_value(f->ease, before));
        if (abs(step * (f->ease->one - f->ease->zero)) > 4 * DBL_EPSILON) {
            hc_push(f->knots, &(hc_knot){.x = before, .jumps = true});
            add_x(f, after);
        }
    }
}

static int by_x(const void *a, const void *b) {
    double xa = ((const hc_knot *)a)->x, xb = ((const hc_knot *)b)->x;
    return (xa > xb) - (xa < xb);
}

static hc_list knots_of(const hc_ease *ease, bool tallest_only, size_t most) {
    const hc_descriptor *family = &hc_families[ease->family];
    hc_list list = hc_list_of(sizeof(hc_knot), most);
    hc_push(&list, &(hc_knot){.x = 0});
    hc_push(&list, &(hc_knot){.x = 1});
    for (int i = 0; i < 2 && ease->m != ease->n && BRANCHES[ease->mode][i].reach != 0; i++) {
        hc_finder f = {ease, BRANCHES[ease->mode][i], tallest_only, &list};
        hc_add_turn(&f, 0);
        hc_add_turn(&f, 1);
        if (family->turns)
            family->turns(&f);
        if (family->jumps)
            add_jump(&f);
    }
    if (list.status != HC_OK)
        return list;

    hc_knot *knots = list.items;
    qsort(knots, list.count, sizeof *knots, by_x);
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        if (kept && knots[kept - 1].x == knots[i].x) {
            knots[kept - 1].jumps |= knots[i].jumps;
        } else {
            knots[kept] = knots[i];
            knots[kept++].y = hc_value(ease, knots[i].x);
        }
    }
    list.count = kept;
    return list;
}

hc_list hc_knots(const hc_ease *ease, bool tallest_only) {
    return knots_of(ease, tallest_only, HC_MAX_POINTS);
}

hc_list hc_some_knots(const hc_ease *ease, size_t most) { return knots_of(ease, false, most); }

hc_status hc_find_knots(const hc_ease *ease, double **knots, size_t *count) {
    hc_list all = hc_knots(ease, false), places = hc_list_of(sizeof(double), HC_MAX_POINTS);
    places.status = all.status;
    for (size_t i = 0; i < all.count; i++)
        hc_push(&places, &((const hc_knot *)all.items)[i].x);
    free(all.items);
    if (hc_hand_over(places, count))
        *knots = places.items;
    return places.status;
}
