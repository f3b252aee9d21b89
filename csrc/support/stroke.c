#include "support/stroke.h"

#include <math.h>

enum { LEFT, RIGHT, OPACITY, MEASURES, MOST_ROWS = 1 << 24, MOST_PIECES = 1 << 24 };

static const double FURTHEST = 30000;    /* pixels, which is beyond any picture */
static const double OPACITY_PIXELS = 10; /* the whole range of opacity counts as so many */

/* What is covered at the centre of a row, and how far the nib that set its opacity was. */
typedef struct {
    double of[MEASURES], away;
} row;

/* Rows first, first + 1 and so on of the picture. */
typedef struct {
    row *at;
    double first;
    size_t count;
} rows;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

/* The first of the rows whose centre is at or above a height. */
static size_t row_from(rows r, double y) {
    return (size_t)lesser(greater(ceil(y - 0.5 - r.first), 0), (double)r.count);
}

static void cover(row *at, double left, double right) {
    at->of[LEFT] = lesser(at->of[LEFT], left);
    at->of[RIGHT] = greater(at->of[RIGHT], right);
}

static void cover_disc(rows r, hc_nib p) {
    for (size_t i = row_from(r, p.y - p.radius), stop = row_from(r, p.y + p.radius); i < stop;
         i++) {
        double above = r.first + (double)i + 0.5 - p.y;
        double half = sqrt(greater(p.radius * p.radius - above * above, 0));
        cover(&r.at[i], p.x - half, p.x + half);
        double away = fabs(above) - 1e-6 * p.opacity; /* of two at one height, the more opaque */
        if (away < r.at[i].away) {
            r.at[i].away = away;
            r.at[i].of[OPACITY] = OPACITY_PIXELS * p.opacity;
        }
    }
}

/* The two sides of the way from a up to b, and the opacity along its middle. */
static void cover_way(rows r, hc_nib a, hc_nib b) {
    double run = b.x - a.x, rise = b.y - a.y, length = sqrt(run * run + rise * rise);
    for (int side = -1; side <= 1; side++) {
        double dx = side * rise / length, dy = -side * run / length;
        double x1 = a.x + dx * a.radius, y1 = a.y + dy * a.radius;
        double x2 = b.x + dx * b.radius, y2 = b.y + dy * b.radius;
        size_t stop = row_from(r, greater(y1, y2));
        for (size_t i = row_from(r, lesser(y1, y2)); i < stop; i++) {
            double share = (r.first + (double)i + 0.5 - y1) / (y2 - y1), x = x1 + (x2 - x1) * share;
            cover(&r.at[i], x, x);
            if (side == 0) {
                r.at[i].away = 0;
                r.at[i].of[OPACITY] =
                    OPACITY_PIXELS * (a.opacity + (b.opacity - a.opacity) * share);
            }
        }
    }
}

static bool is_covered(const row *at) { return at->of[LEFT] < at->of[RIGHT]; }

/* How many rows from `start` on lie along straight lines from it; and the slopes of those. */
static size_t straight_run(const row *start, size_t most, double tolerance, double *slopes) {
    double low[MEASURES], high[MEASURES];
    size_t n = 1;
    for (int m = 0; m < MEASURES; m++)
        low[m] = -INFINITY, high[m] = INFINITY;
    for (bool fits = true; fits && n < most && is_covered(start + n); n += fits) {
        for (int m = 0; m < MEASURES; m++) {
            double change = start[n].of[m] - start->of[m];
            low[m] = greater(low[m], (change - tolerance) / (double)n);
            high[m] = lesser(high[m], (change + tolerance) / (double)n);
            fits &= low[m] <= high[m];
        }
        for (int m = 0; fits && m < MEASURES; m++)
            slopes[m] = (low[m] + high[m]) / 2;
    }
    return n;
}

/* The gentler of the slopes on a row's two sides, so that a jump stays sharp. */
static double lone_slope(rows r, size_t i, int measure) {
    if (i == 0 || i + 1 == r.count || !is_covered(&r.at[i - 1]) || !is_covered(&r.at[i + 1]))
        return 0;
    double below = r.at[i].of[measure] - r.at[i - 1].of[measure];
    double above = r.at[i + 1].of[measure] - r.at[i].of[measure];
    return below * above <= 0 ? 0 : fabs(below) < fabs(above) ? below : above;
}

static void put_pieces(rows r, size_t line, double tolerance, hc_list *pieces) {
    for (size_t i = 0, n = 1; i < r.count; i += n, n = 1) {
        if (!is_covered(&r.at[i]))
            continue;
        double slopes[MEASURES] = {0}, ends[MEASURES][2];
        n = straight_run(&r.at[i], r.count - i, tolerance, slopes);
        /* Any two rows are in line, even across a jump. */
        bool is_lone = n == 1 || (n == 2 && fabs(slopes[LEFT]) + fabs(slopes[RIGHT]) > 4);
        n = is_lone ? 1 : n;
        for (int m = 0; m < MEASURES; m++) {
            double slope = is_lone ? lone_slope(r, i, m) : slopes[m];
            ends[m][0] = r.at[i].of[m] - 0.5 * slope;
            ends[m][1] = r.at[i].of[m] + ((double)n - 0.5) * slope;
        }
        double bottom = r.first + (double)i;
        hc_swept piece = {(double)line,
                          bottom,
                          bottom + (double)n,
                          ends[LEFT][0],
                          ends[LEFT][1],
                          ends[RIGHT][0],
                          ends[RIGHT][1],
                          ends[OPACITY][0] / OPACITY_PIXELS,
                          ends[OPACITY][1] / OPACITY_PIXELS};
        hc_push(pieces, &piece);
    }
}

/* The empty rows that a line reaches within its window, in `room`. */
static rows rows_of(const hc_nib *line, size_t count, hc_list *room) {
    double low = INFINITY, high = -INFINITY;
    for (const hc_nib *p = line; p < line + count; p++) {
        low = lesser(p->y - p->radius, low);
        high = greater(p->y + p->radius, high);
    }
    rows r = {.first = floor(greater(low, line->near))};
    double needed = ceil(lesser(high, line->far)) - r.first;
    r.count = needed > 0 ? (size_t)lesser(needed, MOST_ROWS + 1) : 0;
    r.count = hc_reserve(room, r.count) ? r.count : 0;
    r.at = room->items;
    for (size_t i = 0; i < r.count; i++)
        r.at[i] = (row){{INFINITY, -INFINITY, 0}, INFINITY};
    return r;
}

static void sweep_line(const hc_nib *line, size_t count, rows r) {
    cover_disc(r, line[0]);
    for (const hc_nib *a = line, *b = line + 1; b < line + count; a++, b++) {
        cover_disc(r, *b);
        if (a->y != b->y)
            cover_way(r, a->y < b->y ? *a : *b, a->y < b->y ? *b : *a);
    }
    for (row *at = r.at; at < r.at + r.count; at++) {
        at->of[LEFT] = greater(at->of[LEFT], -FURTHEST);
        at->of[RIGHT] = lesser(at->of[RIGHT], FURTHEST);
    }
}

hc_list hc_sweep_nib(const hc_nib *points, size_t count, double tolerance) {
    hc_list pieces = hc_list_of(sizeof(hc_swept), MOST_PIECES);
    hc_list room = hc_list_of(sizeof(row), MOST_ROWS);
    for (size_t first = 0, stop; first < count && room.status == HC_OK; first = stop) {
        for (stop = first + 1; stop < count && points[stop].opens == 0; stop++) {
        }
        rows r = rows_of(points + first, stop - first, &room);
        if (r.count) {
            sweep_line(points + first, stop - first, r);
            put_pieces(r, first, tolerance, &pieces);
        }
    }
    free(room.items);
    pieces.status = room.status == HC_OK ? pieces.status : room.status;
    return pieces;
}
