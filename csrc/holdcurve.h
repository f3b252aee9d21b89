/* holdcurve: exact easing curves, lossless cuts, and rhythm-game holds in four floats.
 *
 * This header is the library's whole interface, for C11 and C++. `make -C csrc` builds
 * build/c/libholdcurve.a, which needs only libm. csrc/example.c is a whole program.
 *
 * 1. Make an easing by name. It is a plain struct, with nothing to free.
 *
 *        hc_ease spring;
 *        hc_status status = hc_ease_with("cocos.elastic_out", "period", 0.4, &spring);
 *        if (status != HC_OK)
 *            printf("period %s\n", hc_status_text(status));
 *
 * 2. Cut it. A piece is the whole curve and two ratios, so no number of cuts loses anything.
 *
 *        hc_ease tail;
 *        hc_sub(&spring, 0.3, 1, &tail);
 *
 * 3. Evaluate it, one ratio or an array at a time.
 *
 *        double y = hc_value(&tail, 0.5);
 *        hc_values(&tail, ratios, results, count);
 *
 * 4. Analyse it with hc_take_survey, hc_find_knots, hc_solve, hc_invert and hc_flatten.
 *
 * 5. Point an hc_holds at your columns. In each frame, pack those in view and upload the records.
 *
 *        size_t seen = hc_pack(&holds, window, hc_default_grid(), rows, records, misfits);
 *
 * There is nothing to set up: the first call picks the fastest kernels that the processor runs.
 * Any thread may call any function but hc_use_isa. A function that fails leaves its results alone.
 * Those with a pointer to a pointer return memory, which the caller frees with free(). */
#ifndef HOLDCURVE_H
#define HOLDCURVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef enum {
    HC_OK,
    HC_NO_MEMORY,
    HC_TOO_MANY,          /* a result would have more than HC_MAX_POINTS points */
    HC_UNKNOWN_NAME,      /* of an easing or an instruction set */
    HC_NO_SUCH_PARAMETER, /* the easing takes another, or none */
    HC_NOT_FINITE,
    HC_NOT_POSITIVE,
    HC_TOO_LARGE,      /* an overshoot, a rate or a Bezier's y lies beyond 1e6 either way */
    HC_TOO_SMALL,      /* a rate lies below 1e-6 */
    HC_NOT_A_RATIO,    /* a cut or a Bezier's x lies outside [0, 1] */
    HC_NOT_A_BEZIER,   /* cubic-bezier(...) does not hold four numbers */
    HC_NOT_AN_EASE,    /* no function here made this struct */
    HC_EQUAL_ENDS,     /* no scale takes the piece from 0 to 1 */
    HC_BELOW_ROUNDING, /* a tolerance is finer than hc_least_tolerance */
    HC_TOO_MANY_LANES, /* a table holds 1 to HC_GRID_STEPS */
    HC_NOT_STEPS,      /* steps(...) does not hold a count and a position */
} hc_status;

/* What is wrong, worded to follow the name of the argument: "must be positive". */
const char *hc_status_text(hc_status status);

/* ---- Making easings -------------------------------------------------------------------------- */

/* An easing, or any piece, mirror or rescaling of one. Its value at x is
 *
 *     (f(m + (n - m) x) - zero) / (one - zero),
 *
 * where f is the whole curve. Copy it and store it freely: the fields keep their meaning in every
 * later version. */
typedef struct {
    int family, mode; /* which f, with its parameters p */
    double p[4];
    double m, n;      /* the ratios of f at which the piece starts and ends */
    double zero, one; /* the values of f that become 0 and 1 */
} hc_ease;

typedef struct {
    const char *name;      /* "in_back" */
    const char *alias;     /* "easeInBack", or NULL */
    const char *parameter; /* "period", "overshoot", "rate" or NULL */
} hc_name;

/* Every name in turn, from index 0. Past the last, all three fields are NULL. */
hc_name hc_name_at(size_t index);

/* The easing with this name or alias, or written as "cubic-bezier(x1, y1, x2, y2)" or
 * "steps(4, jump-end)". The names of CSS may be in any letter case. */
hc_status hc_ease_named(const char *name, hc_ease *ease);

/* The same, with another value for its parameter. */
hc_status hc_ease_with(const char *name, const char *parameter, double value, hc_ease *ease);

/* One easing for each of many values. On failure, those before the bad value are written. */
hc_status hc_eases_with(const char *name, const char *parameter, const double *values, size_t count,
                        hc_ease *eases);

/* The name of a family's formula in shaders/families.glsl, less its "hc_". Past the last, NULL. */
const char *hc_family_at(size_t family);

/* Whether a struct from a file or a network is safe to pass to the other functions. */
hc_status hc_check(const hc_ease *ease);

/* ---- Cutting them. A result may be the argument itself. -------------------------------------- */

/* The piece g(x) = ease(m + (n - m) x), whose ends equal ease(m) and ease(n) bit for bit.
 * m > n runs backwards, and m = n is constant. */
hc_status hc_sub(const hc_ease *ease, double m, double n, hc_ease *piece);

/* The piece rescaled to run from exactly 0 to exactly 1. */
hc_status hc_normalize(const hc_ease *ease, hc_ease *rescaled);

/* The curve 1 - ease(1 - x), which turns an `in` into its `out`. */
hc_ease hc_mirror(const hc_ease *ease);

/* ---- Evaluating them ------------------------------------------------------------------------- */

/* An x outside [0, 1] is clamped, and NaN gives NaN. A whole curve is within 1e-14 of its formula,
 * and within 2e-6 in float, but beside a vertical tangent or at a very short period. */
double hc_value(const hc_ease *ease, double x);

/* 0 outside [0, 1], and infinite at a vertical tangent. At a jump, the slope beside it. */
double hc_slope(const hc_ease *ease, double x);

/* Many values. y may be x itself, but must not otherwise overlap it. In double, each result has
 * the bits that hc_value gives. */
void hc_values(const hc_ease *ease, const double *x, double *y, size_t count);
void hc_values_float(const hc_ease *ease, const float *x, float *y, size_t count);

/* The value, the first and the second derivative, and the integral from 0. That is within 1e-13,
 * and goes on at the end's value outside [0, 1]. */
typedef enum { HC_VALUE, HC_SLOPE, HC_BEND, HC_AREA } hc_quantity;
typedef enum { HC_FLOAT64, HC_FLOAT32 } hc_precision;

double hc_quantity_at(const hc_ease *ease, hc_quantity quantity, double x);

/* The general form: any quantity of numbers that lie any number of bytes apart. */
void hc_evaluate(const hc_ease *ease, hc_quantity quantity, hc_precision precision, const void *x,
                 ptrdiff_t x_stride, void *y, ptrdiff_t y_stride, size_t count);

/* Numbers that lie `stride` bytes apart, so 0 repeats one. */
typedef struct {
    const double *first;
    ptrdiff_t stride;
} hc_strided;

/* The value of the piece from m[i] to n[i] at x[i], for each i. Each m and n lies in [0, 1]. */
void hc_piece_values(const hc_ease *ease, hc_strided m, hc_strided n, hc_strided x, double *y,
                     size_t count);

/* ---- Analysing them. These work from the exact points where a curve turns. ------------------- */

enum { HC_MAX_POINTS = 4000000 };

typedef struct {
    double low, high;            /* the extremes, counting both sides of a jump */
    double head_jump, tail_jump; /* the steps that expo and elastic take at a quiet end */
    /* Over a stretch dx, the curve leaves the range of the stretch's end values by at most
     * swing * dx + leap. Both are 0 for a monotone curve. A renderer pads its quads by this. */
    double swing, leap;
} hc_survey;

hc_status hc_take_survey(const hc_ease *ease, hc_survey *survey);

/* Every x at which the curve turns, inflects, has a corner or jumps, in order, with 0 and 1. */
hc_status hc_find_knots(const hc_ease *ease, double **knots, size_t *count);

/* Every x at which the curve equals y, in order. A y that it only touches comes once, and one
 * that it jumps over has no root there. */
hc_status hc_solve(const hc_ease *ease, double y, double **roots, size_t *count);

/* The first of those roots for each y, or NaN. x may be y itself. */
hc_status hc_invert(const hc_ease *ease, const double *y, double *x, size_t count);

typedef struct {
    double x, y;
} hc_point;

/* A polyline within `tolerance` of the curve in y, with close to the fewest points. It crosses a
 * jump with two points whose x are adjacent doubles. */
hc_status hc_flatten(const hc_ease *ease, double tolerance, hc_point **points, size_t *count);

typedef struct {
    hc_point point[4];
} hc_segment;

/* The same with cubic Beziers, end to end. Each is fitted to samples, and checked on 160. */
hc_status hc_find_cubics(const hc_ease *ease, double tolerance, hc_segment **cubics, size_t *count);

/* Any finer, a polyline would trace the steps that rounding leaves. */
double hc_least_tolerance(const hc_ease *ease);

/* ---- Keyframe tracks ------------------------------------------------------------------------- */

/* The motion from + (to - from) ease((t - start) / (end - start)). To add a key without changing
 * the motion, give the spans on both sides of it the same one. */
typedef struct {
    hc_ease ease;
    double start, end, from, to;
    double base; /* hc_measure_track sets this */
} hc_span;

/* One or more keys in order of time. Span i holds from times[i] up to times[i + 1], which lie
 * within its own start and end. Beyond its first and last key, a track stays at their values. */
typedef struct {
    size_t keys;
    const double *times, *values;
    hc_span *spans;
} hc_track;

/* Prepares the spans for HC_AREA, which counts from the first key. */
void hc_measure_track(const hc_track *track);

/* Any quantity at many times. Sorted times take constant time each. y may be t itself. */
void hc_track_evaluate(const hc_track *track, hc_quantity quantity, const double *t, double *y,
                       size_t count);

/* ---- Holds ----------------------------------------------------------------------------------- */

enum { HC_Y1, HC_Y2, HC_LEFT1, HC_LEFT2, HC_RIGHT1, HC_RIGHT2, HC_RATIO1, HC_RATIO2, HC_COLUMNS };

/* Ribbons between two eased edges, as columns that the caller owns. At height y,
 *
 *     ratio = ratio1 + (ratio2 - ratio1) (y - y1) / (y2 - y1)
 *     left  = left1 + (left2 - left1) table[slot[0]](ratio),   and likewise right with slot[1].
 *
 * An uncut hold has the ratios 0 and 1. Ratios lie in [0, 1], and all else within 1e300. */
typedef struct {
    size_t count;
    double *column[HC_COLUMNS];
    int32_t *slot[2];
} hc_holds;

/* The heights in view. bottom < top. */
typedef struct {
    double bottom, top;
} hc_window;

/* Fills a column from values `stride` doubles apart, so 0 repeats one. Returns whether all lie in
 * [low, high]. */
bool hc_fill(const double *from, ptrdiff_t stride, double *column, size_t count, double low,
             double high);

/* Writes both edges of hold i % holds->count at the height y[i * y_stride], for each i below
 * `count`, a multiple of holds->count. They are NaN where that height is off the hold. */
void hc_edges(const hc_holds *holds, const hc_ease *table, size_t slots, const double *y,
              size_t y_stride, size_t count, double *left, double *right);

/* Writes the ratio of hold i at y[i], or NaN. Returns whether every y lay on its hold. To cut a
 * hold there, make y and that ratio the tail of one copy and the head of another. */
bool hc_ratios(const hc_holds *holds, const double *y, double *ratios);

/* Writes the rows that have a body in the window, and returns how many. `rows` has room for all. */
size_t hc_visible(const hc_holds *holds, hc_window window, int64_t *rows);

/* Writes the visible pieces of pieces->count such rows: an end outside the window moves onto its
 * border, with the ratio that it has there. */
void hc_clip(const hc_holds *holds, hc_window window, const int64_t *rows, hc_holds *pieces);

/* ---- Records. docs/reference/record.md gives them bit by bit. -------------------------------- */

enum { HC_GRID_STEPS = 512, HC_SLOTS = 64, HC_PACKED_FLOATS = 4, HC_WIDE_FLOATS = 10 };

/* Any lanes, for records to name by their places. It takes 260 KiB, mostly a perfect hash, so keep
 * it off small stacks. */
typedef struct {
    size_t count;
    double lane[HC_GRID_STEPS];
    uint64_t multiplier; /* this and the rest are the library's own */
    int shift;
    uint64_t bucket[HC_GRID_STEPS * HC_GRID_STEPS / 8];
} hc_lane_table;

/* Writes the distinct lanes of the holds, in order. `lanes` has room for HC_GRID_STEPS. */
hc_status hc_list_lanes(const hc_holds *holds, double *lanes, size_t *count);

/* The lanes keep their places. Of two that are equal, records name the first. */
hc_status hc_make_lane_table(const double *lanes, size_t count, hc_lane_table *table);

/* The lanes that a record can name: those of the table, which a hold's must equal exactly; or with
 * no table, origin + step * i for i below HC_GRID_STEPS. */
typedef struct {
    double origin, step;
    const hc_lane_table *table;
} hc_grid;

/* Sixteenths of a lane, from -8. */
hc_grid hc_default_grid(void);

/* Why a visible hold does not fit in four floats, as bits. Nothing is ever snapped to fit. */
enum { HC_OFF_GRID = 1, HC_CUT_INSIDE = 2, HC_REVERSED = 4, HC_NO_SLOT = 8 };

/* Clips, and writes the row, the four floats and the misfit bits of each visible hold. Returns how
 * many. Each result has room for all holds. A record whose misfit is not 0 means nothing. */
size_t hc_pack(const hc_holds *holds, hc_window window, hc_grid grid, int64_t *rows, float *records,
               uint8_t *misfits);

/* Writes the ten floats of each of `count` rows from hc_visible. Every hold fits in these. */
void hc_pack_wide(const hc_holds *holds, hc_window window, const int64_t *rows, size_t count,
                  float *records);

/* ---- Instruction sets. Results may differ in the last bit between them. ---------------------- */

/* The name of the one in use. */
const char *hc_isa(void);

/* Those that this processor runs, slowest first, from index 0. Past the last, NULL. */
const char *hc_isa_at(size_t index);

/* Switches to one of those. No other thread may be in the library meanwhile. */
hc_status hc_use_isa(const char *name);

#ifdef __cplusplus
}
#endif

#endif
