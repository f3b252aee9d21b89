#include "support/outline.h"

#include <math.h>

enum { LEFT, RIGHT, LONGEST_NUMBER = 24, MOST_CHARACTERS = 1 << 28 };

static const double FURTHEST = 1e12;

/* The cubics of a piece of an easing. */
typedef struct {
    hc_segment *at;
    size_t count;
    double m, n, tolerance;
} cubics;

typedef struct {
    const hc_shapes *shapes;
    cubics *latest; /* for each slot, since most holds are uncut and so share theirs */
    hc_list text;
    hc_point pen;
} tracer;

static void put(tracer *t, char character) { hc_push(&t->text, &character); }

/* To a hundredth, without the zeros that say nothing. */
static void put_number(tracer *t, double number) {
    char digits[LONGEST_NUMBER], *first = digits + LONGEST_NUMBER;
    double size = fabs(number) < FURTHEST ? fabs(number) : FURTHEST;
    uint64_t hundredths = (uint64_t)(100 * size + 0.5), whole = hundredths / 100;
    if (hundredths % 10)
        *--first = (char)('0' + hundredths % 10);
    if (hundredths % 100) {
        *--first = (char)('0' + hundredths / 10 % 10);
        *--first = '.';
    }
    do
        *--first = (char)('0' + whole % 10);
    while (whole /= 10);
    if (number < 0)
        *--first = '-';
    size_t length = (size_t)(digits + LONGEST_NUMBER - first);
    if (hc_reserve(&t->text, length)) {
        memcpy((char *)t->text.items + t->text.count, first, length);
        t->text.count += length;
    }
}

static void put_point(tracer *t, char command, hc_point point) {
    put(t, command);
    put_number(t, point.x);
    put(t, ' ');
    put_number(t, point.y);
    t->pen = point;
}

/* Only if the pen is not there already. */
static void go_to(tracer *t, char command, hc_point point) {
    if (!(fabs(point.x - t->pen.x) + fabs(point.y - t->pen.y) < 0.005))
        put_point(t, command, point);
}

static const cubics *cubics_of(tracer *t, size_t slot, double m, double n, double tolerance) {
    cubics *known = &t->latest[slot];
    if (known->at && known->m == m && known->n == n && known->tolerance <= tolerance &&
        (known->count == 1 || known->tolerance > tolerance / 8))
        return known;
    hc_ease piece;
    free(known->at);
    *known = (cubics){.m = m, .n = n};
    hc_status status = hc_sub(&t->shapes->table[slot], m, n, &piece);
    if (status == HC_OK) { /* a little finer, so that they serve the next hold too */
        known->tolerance = fmax(tolerance / 2, hc_least_tolerance(&piece));
        status = hc_find_cubics(&piece, known->tolerance, &known->at, &known->count);
    }
    t->text.status = t->text.status == HC_OK ? status : t->text.status;
    return known;
}

/* One edge of one hold, as a map from an easing's ratio and value to the picture. */
typedef struct {
    double x1, travel, y1, height;
} edge;

static hc_point on(edge e, hc_point eased) {
    return (hc_point){e.x1 + e.travel * eased.y, e.y1 + e.height * eased.x};
}

/* How far a handle lies from the chord. */
static double off_chord(const hc_point p[4], int handle) {
    double run = p[3].x - p[0].x, rise = p[3].y - p[0].y;
    double cross = (p[handle].x - p[0].x) * rise - (p[handle].y - p[0].y) * run;
    return fabs(cross) / (fabs(rise) + 1e-9);
}

/* Traces an edge from head to tail, or back. `join` is the command that reaches its start. */
static void trace(tracer *t, size_t row, int side, bool backward, char join, double shift) {
    const hc_holds *holds = &t->shapes->holds;
    double *const *c = holds->column;
    double x1 = c[side == LEFT ? HC_LEFT1 : HC_RIGHT1][row];
    double x2 = c[side == LEFT ? HC_LEFT2 : HC_RIGHT2][row];
    edge e = {x1 + shift, x2 - x1, c[HC_Y1][row], c[HC_Y2][row] - c[HC_Y1][row]};
    if (e.travel == 0) {
        go_to(t, join, on(e, (hc_point){backward, 0}));
        put_point(t, 'L', on(e, (hc_point){!backward, 0}));
        return;
    }
    const cubics *all =
        cubics_of(t, (size_t)holds->slot[side][row] % t->shapes->slots, c[HC_RATIO1][row],
                  c[HC_RATIO2][row], t->shapes->tolerance / fabs(e.travel));
    for (size_t i = 0; i < all->count; i++) {
        const hc_point *eased = all->at[backward ? all->count - 1 - i : i].point;
        hc_point p[4];
        for (int k = 0; k < 4; k++)
            p[k] = on(e, eased[backward ? 3 - k : k]);
        if (fabs(eased[3].x - eased[0].x) < 1e-12) /* a jump, which the next join crosses */
            continue;
        go_to(t, join, p[0]);
        bool is_straight = off_chord(p, 1) + off_chord(p, 2) < 0.002;
        if (!is_straight) {
            put_point(t, 'C', p[1]);
            put_point(t, ' ', p[2]);
        }
        put_point(t, is_straight ? 'L' : ' ', p[3]);
    }
}

static void trace_shape(tracer *t, size_t first, size_t stop) {
    size_t opening = t->text.count;
    t->pen.x = NAN;
    for (size_t row = first; row < stop; row++)
        trace(t, row, LEFT, false, 'L', 0);
    for (size_t row = stop; row-- > first;)
        trace(t, row, RIGHT, true, 'L', 0);
    if (t->text.count > opening)
        ((char *)t->text.items)[opening] = 'M';
    put(t, 'Z');
    put(t, '\n');
}

static void trace_edges(tracer *t, size_t first, size_t stop, double inset) {
    for (int side = LEFT; side <= RIGHT && inset != 0; side++) {
        t->pen.x = NAN;
        for (size_t row = first; row < stop; row++)
            trace(t, row, side, false, 'M', side == LEFT ? inset : -inset);
    }
    put(t, '\n');
}

hc_list hc_trace_shapes(const hc_shapes *shapes, double inset) {
    tracer t = {
        shapes, calloc(shapes->slots, sizeof(cubics)), hc_list_of(1, MOST_CHARACTERS), {0, 0}};
    size_t count = shapes->holds.count;
    if (!t.latest)
        t.text.status = HC_NO_MEMORY;
    for (size_t first = 0, stop; first < count && t.text.status == HC_OK; first = stop) {
        for (stop = first + 1; stop < count && !shapes->opens[stop]; stop++) {
        }
        trace_shape(&t, first, stop);
        trace_edges(&t, first, stop, inset);
    }
    for (size_t slot = 0; t.latest && slot < shapes->slots; slot++)
        free(t.latest[slot].at);
    free(t.latest);
    return t.text;
}
