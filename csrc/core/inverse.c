/* The first root for each of many values.
 *
 * A ladder of points along the curve brackets each root, and a few steps of Newton's method then
 * run on whole blocks. The few that have not converged by then finish one at a time. */
#include <math.h>

#include "core/solve.h"

enum { RUNGS = 256, BLOCK = 256, NEWTON_STEPS = 3 };

typedef struct {
    hc_knot at;
    double low, high;   /* the values for which this very point is the root */
    double furthest[2]; /* up to here: the highest value, and minus the lowest */
} rung;

typedef struct {
    const rung *rungs;
    size_t count;
    bool is_monotone;
} ladder;

static void add_rung(hc_list *rungs, hc_knot at, double low, double high) {
    rung next = {at, low, high, {high, -low}};
    for (int side = 0; side < 2 && rungs->count; side++)
        next.furthest[side] =
            fmax(next.furthest[side], ((rung *)rungs->items)[rungs->count - 1].furthest[side]);
    hc_push(rungs, &next);
}

/* The knots, and evenly spaced points on each arc between them. */
static hc_list rungs_of(const hc_ease *ease, bool *is_monotone) {
    hc_list list = hc_knots(ease, false), rungs = hc_list_of(sizeof(rung), HC_MAX_POINTS + RUNGS);
    const hc_knot *knots = list.items;
    bool rises = false, falls = false;
    rungs.status = list.status;
    for (size_t i = 0; i < list.count && rungs.status == HC_OK; i++) {
        double y = knots[i].y, reach = 0.75 * hc_rounding_near(ease, y);
        add_rung(&rungs, knots[i],
                 hc_touches(ease, knots, list.count, i, y - reach) ? y - reach : y,
                 hc_touches(ease, knots, list.count, i, y + reach) ? y + reach : y);
        if (i + 1 == list.count)
            break;
        rises |= knots[i + 1].y > y;
        falls |= knots[i + 1].y < y;
        size_t parts = knots[i].jumps ? 0 : RUNGS / (list.count - 1);
        for (size_t part = 1; part < parts; part++) {
            double x = hc_lerp(knots[i].x, knots[i + 1].x, (double)part / (double)parts);
            double value = hc_value(ease, x);
            if (value != y && value != knots[i + 1].y) /* else it has only rounded to an end's */
                add_rung(&rungs, (hc_knot){.x = x, .y = value}, value, value);
        }
    }
    free(list.items);
    *is_monotone = !(rises && falls);
    return rungs;
}

/* For each y, the first rung by which the curve has reached it or jumped over it; or the last of
 * all. The searches advance together, so that none waits for its own last step. */
static void first_to_reach(ladder l, const double *y, size_t n, const rung **found) {
    double first = l.rungs[0].at.y, keys[BLOCK];
    int sides[BLOCK];
    for (size_t i = 0; i < n; i++) {
        sides[i] = y[i] < first;
        keys[i] = y[i] * (1 - 2 * sides[i]);
        found[i] = l.rungs;
    }
    for (size_t count = l.count; count > 1; count -= count / 2)
        for (size_t i = 0; i < n; i++)
            found[i] +=
                (size_t)(found[i][count / 2 - 1].furthest[sides[i]] < keys[i]) * (count / 2);
}

/* Two points of one arc, around the first root. They are one if that is the root, and have the x of
 * NaN if there is none. */
typedef struct {
    const hc_knot *a, *b;
} bracket;

static bracket bracket_of(ladder l, const rung *first, double y, const hc_knot *nowhere) {
    for (const rung *r = first; r < l.rungs + l.count && y == y; r++) {
        if ((y >= r->low) & (y <= r->high))
            return (bracket){&r->at, &r->at};
        if (r > l.rungs && !r[-1].at.jumps && (r[-1].at.y < y) != (r->at.y < y))
            return (bracket){&r[-1].at, &r->at};
        if (l.is_monotone) /* having jumped over y, it never comes back */
            break;
    }
    return (bracket){nowhere, nowhere};
}

static void invert_block(const hc_ease *ease, ladder l, const double *y, double *x, size_t n) {
    bracket brackets[BLOCK];
    double low[BLOCK], high[BLOCK], wanted[BLOCK], values[BLOCK], slopes[BLOCK], step[BLOCK];
    const rung *reached[BLOCK];
    const hc_knot nowhere = {NAN, NAN, false}; /* not static: a Windows SDK's NAN is a call */
    first_to_reach(l, y, n, reached);
    for (size_t i = 0; i < n; i++) {
        wanted[i] = y[i];
        bracket around = brackets[i] = bracket_of(l, reached[i], wanted[i], &nowhere);
        low[i] = around.a->x;
        high[i] = around.b->x;
        double share = (wanted[i] - around.a->y) / (around.b->y - around.a->y);
        x[i] = around.a == around.b ? low[i] : low[i] + (high[i] - low[i]) * share;
    }
    for (int round = 0; round < NEWTON_STEPS; round++) {
        hc_values(ease, x, values, n);
        hc_evaluate(ease, HC_SLOPE, HC_FLOAT64, x, sizeof *x, slopes, sizeof *slopes, n);
        for (size_t i = 0; i < n; i++) {
            step[i] = (values[i] - wanted[i]) / slopes[i];
            double next = x[i] - step[i];
            next = next > low[i] ? next : low[i];
            x[i] = next < high[i] ? next : high[i];
        }
    }
    /* A step leaves an error of about its square over the distance to the nearest singular point,
     * and none lies inside a bracket. */
    for (size_t i = 0; i < n; i++) {
        double room = x[i] - low[i] < high[i] - x[i] ? x[i] - low[i] : high[i] - x[i];
        if (!(fabs(step[i]) < 1e-7 * room) && brackets[i].a != brackets[i].b)
            x[i] = hc_root_in_arc(ease, *brackets[i].a, *brackets[i].b, wanted[i]);
    }
}

hc_status hc_invert(const hc_ease *ease, const double *y, double *x, size_t count) {
    bool is_monotone;
    hc_list rungs = rungs_of(ease, &is_monotone);
    ladder l = {rungs.items, rungs.count, is_monotone};
    for (size_t done = 0; done < count && rungs.status == HC_OK && rungs.count; done += BLOCK)
        invert_block(ease, l, y + done, x + done, count - done < BLOCK ? count - done : BLOCK);
    free(rungs.items);
    return rungs.status;
}
