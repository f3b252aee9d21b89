/* Least squares on Chebyshev points, which is close to the least largest error. Both handles are
 * free in x and y, so the error falls as the sixth power of the length, and a vertical tangent is
 * no obstacle. */
#include "core/cubic_fit.h"

#include <math.h>

#include "core/ease.h"

enum { X1, Y1, X2, Y2, UNKNOWNS };
enum { FITTED = 24, CHECKED = 128, NEAR_ENDS = 16, ROUNDS = 16 };

/* Handles have x as a share of the stretch, and y as a height above its chord. */
typedef struct {
    double at[UNKNOWNS];
} handles;

typedef struct {
    const hc_ease *ease;
    hc_point start, end;
} stretch;

static double chebyshev(int i, int count) {
    return (1 - cos(3.141592653589793 * (i + 1) / (count + 1))) / 2;
}

static double first_weight(double s) { return 3 * s * (1 - s) * (1 - s); }
static double second_weight(double s) { return 3 * s * s * (1 - s); }

/* At each Bezier parameter s: the curve's x there, and how far it lies above the Bezier. */
static void measure(const stretch *on, handles h, const double *s, int count, double *x,
                    double *miss) {
    double share[CHECKED + 2 * NEAR_ENDS];
    for (int i = 0; i < count; i++) {
        share[i] =
            h.at[X1] * first_weight(s[i]) + h.at[X2] * second_weight(s[i]) + s[i] * s[i] * s[i];
        x[i] = on->start.x + (on->end.x - on->start.x) * share[i];
    }
    hc_values(on->ease, x, miss, (size_t)count);
    for (int i = 0; i < count; i++)
        miss[i] -= on->start.y + (on->end.y - on->start.y) * share[i] +
                   h.at[Y1] * first_weight(s[i]) + h.at[Y2] * second_weight(s[i]);
}

/* The normal equations of a step from some handles; the last column is their right side. */
typedef struct {
    double row[UNKNOWNS][UNKNOWNS + 1];
    double squares; /* the sum of squared misses there */
} equations;

static equations linearise(const stretch *on, handles h, const double *s) {
    double x[FITTED], miss[FITTED], slopes[FITTED];
    measure(on, h, s, FITTED, x, miss);
    hc_evaluate(on->ease, HC_SLOPE, HC_FLOAT64, x, sizeof *x, slopes, sizeof *slopes, FITTED);
    equations e = {0};
    for (int i = 0; i < FITTED; i++) {
        double slope = slopes[i] * (on->end.x - on->start.x) - (on->end.y - on->start.y);
        slope = isfinite(slope) ? slope : 0;
        double a = first_weight(s[i]), b = second_weight(s[i]);
        double gain[UNKNOWNS + 1] = {-slope * a, a, -slope * b, b, miss[i]};
        for (int j = 0; j < UNKNOWNS; j++)
            for (int k = 0; k <= UNKNOWNS; k++)
                e.row[j][k] += gain[j] * gain[k];
        e.squares += miss[i] * miss[i];
    }
    return e;
}

/* One step of Levenberg and Marquardt. Each x stays in the stretch, so y is a function of x. */
static handles stepped(handles h, equations e, double damping) {
    for (int j = 0; j < UNKNOWNS; j++) {
        double push = e.row[j][UNKNOWNS];
        bool is_x = j == X1 || j == X2;
        bool is_held = is_x && ((h.at[j] <= 0 && push < 0) || (h.at[j] >= 1 && push > 0));
        e.row[j][j] = is_held ? 1e100 : e.row[j][j] * (1 + damping) + 1e-200;
    }
    for (int j = 0; j < UNKNOWNS; j++) {
        for (int other = 0; other < UNKNOWNS; other++) {
            double factor = other == j ? 0 : e.row[other][j] / e.row[j][j];
            for (int k = 0; k <= UNKNOWNS; k++)
                e.row[other][k] -= factor * e.row[j][k];
        }
    }
    for (int j = 0; j < UNKNOWNS; j++)
        h.at[j] += e.row[j][UNKNOWNS] / e.row[j][j];
    h.at[X1] = fmin(fmax(h.at[X1], 0), 1);
    h.at[X2] = fmin(fmax(h.at[X2], 0), 1);
    return h;
}

static handles improved(const stretch *on, handles h, const double *s) {
    equations e = linearise(on, h, s);
    double damping = 1e-6;
    for (int round = 0; round < ROUNDS; round++) {
        handles trial = stepped(h, e, damping);
        equations there = linearise(on, trial, s);
        if (!(there.squares < e.squares)) {
            damping *= 30;
            continue;
        }
        bool has_settled = there.squares > 0.995 * e.squares && damping < 1e-6;
        h = trial;
        e = there;
        damping /= 10;
        if (has_settled)
            break;
    }
    return h;
}

/* Some samples crowd toward each end, where a vertical tangent may hide an error. */
static double largest_miss(const stretch *on, handles h) {
    double s[CHECKED + 2 * NEAR_ENDS], x[CHECKED + 2 * NEAR_ENDS], miss[CHECKED + 2 * NEAR_ENDS];
    for (int i = 0; i < CHECKED; i++)
        s[i] = chebyshev(i, CHECKED);
    for (int i = 0; i < NEAR_ENDS; i++) {
        s[CHECKED + i] = ldexp(1, -9 - 2 * i);
        s[CHECKED + NEAR_ENDS + i] = 1 - ldexp(1, -9 - i);
    }
    measure(on, h, s, CHECKED + 2 * NEAR_ENDS, x, miss);
    double largest = 0;
    for (int i = 0; i < CHECKED + 2 * NEAR_ENDS; i++)
        largest = fmax(largest, fabs(miss[i]));
    return largest;
}

/* Where the search starts. At a vertical tangent, a handle stands right above its end. */
static handles first_guess(const stretch *on) {
    const hc_ease *ease = on->ease;
    double chord = fabs((on->end.y - on->start.y) / (on->end.x - on->start.x));
    bool starts_steeply = fabs(hc_slope(ease, on->start.x)) > 100 * fmax(chord, 1);
    bool ends_steeply = fabs(hc_slope(ease, on->end.x)) > 100 * fmax(chord, 1);
    if (ease->family == HC_BEZIER && on->start.x == 0 && on->end.x == 1 &&
        fabs(ease->n - ease->m) == 1)
        return ease->m == 0 ? (handles){{ease->p[0], 0, ease->p[2], 0}}
                            : (handles){{1 - ease->p[2], 0, 1 - ease->p[0], 0}};
    if (starts_steeply || ends_steeply)
        return (handles){{starts_steeply ? 0 : 2.0 / 3, 0, ends_steeply ? 1 : 1.0 / 3, 0}};
    return (handles){{1.0 / 3, 0, 2.0 / 3, 0}};
}

static hc_point handle_point(const stretch *on, double share, double height) {
    return (hc_point){hc_lerp(on->start.x, on->end.x, share),
                      hc_lerp(on->start.y, on->end.y, share) + height};
}

double hc_fit_cubic(const hc_ease *ease, double from, double to, hc_segment *cubic) {
    stretch on = {ease, {from, hc_value(ease, from)}, {to, hc_value(ease, to)}};
    handles h = {{0, 0, 1, 0}};
    double error = 0; /* between adjacent floats, there is nothing to miss */
    if (nextafter(from, 1) < to) {
        double s[FITTED];
        for (int i = 0; i < FITTED; i++)
            s[i] = chebyshev(i, FITTED);
        /* The heights alone first, which is a linear problem. */
        h = first_guess(&on);
        equations e = linearise(&on, h, s);
        e.row[X1][X1] = e.row[X2][X2] = 1e100;
        h = improved(&on, stepped(h, e, 0), s);
        error = largest_miss(&on, h);
    }
    *cubic = (hc_segment){{on.start, handle_point(&on, h.at[X1], h.at[Y1]),
                           handle_point(&on, h.at[X2], h.at[Y2]), on.end}};
    return error;
}
