/* Gauss-Legendre quadrature on panels, which start at the knots and are halved until exact. */
#include "core/slivers.h"

#include "core/isa.h"
#include "core/knots.h"

enum { NODES = 6, MOST_PANELS = 160, MOST_KNOTS = 100, BLOCK = 256 };

static const double NODE[NODES] = {0.033765242898423987, 0.16939530676686774, 0.38069040695840156,
                                   0.61930959304159844,  0.83060469323313226, 0.96623475710157601};
static const double WEIGHT[NODES] = {0.085662246189585178, 0.1803807865240693,
                                     0.23395696728634552,  0.23395696728634552,
                                     0.1803807865240693,   0.085662246189585178};

typedef struct {
    double start, end, area, error;
} panel;

typedef struct {
    panel at[MOST_PANELS];
    size_t count;
} panels;

static double gauss(const hc_ease *ease, double start, double end) {
    double sum = 0;
    for (int i = 0; i < NODES; i++)
        sum += WEIGHT[i] * hc_value(ease, start + (end - start) * NODE[i]);
    return (end - start) * sum;
}

static panel measured(const hc_ease *ease, double start, double end) {
    double middle = (start + end) / 2, area = gauss(ease, start, middle) + gauss(ease, middle, end);
    return (panel){start, end, area, fabs(area - gauss(ease, start, end))};
}

/* Halves the worst panel, and says whether any needed that. */
static bool refine(const hc_ease *ease, panels *all) {
    panel *worst = all->at, *end = all->at + all->count;
    for (panel *p = all->at; p < end; p++)
        worst = p->error > worst->error ? p : worst;
    if (all->count == MOST_PANELS || worst->error <= 1e-15 * fmax(fabs(worst->area), 1))
        return false;
    memmove(worst + 1, worst, (size_t)(end - worst) * sizeof *worst);
    double middle = (worst->start + worst->end) / 2;
    worst[1] = measured(ease, middle, worst->end);
    worst[0] = measured(ease, worst->start, middle);
    all->count++;
    return true;
}

/* Fails where the piece has too many waves or steps. */
static bool partition(const hc_ease *ease, panels *all) {
    hc_list list = hc_some_knots(ease, MOST_KNOTS);
    const hc_knot *knots = list.items;
    all->count = list.status == HC_OK ? list.count - 1 : 0;
    for (size_t i = 0; i < all->count; i++)
        all->at[i] = measured(ease, knots[i].x, knots[i + 1].x);
    free(list.items);
    while (all->count && refine(ease, all)) {
    }
    return all->count > 0;
}

static size_t panel_of(const panels *all, double x) {
    size_t low = 0;
    for (size_t count = all->count; count > 1; count -= count / 2)
        low += all->at[low + count / 2].start <= x ? count / 2 : 0;
    return low;
}

void hc_sliver_areas(const hc_ease *ease, const double *x, double *y, size_t n) {
    panels all;
    if (!partition(ease, &all)) {
        hc_kernels()->curves[HC_AREA].f64(ease, x, y, n);
        return;
    }
    double before[MOST_PANELS] = {0}, first = hc_value(ease, 0), last = hc_value(ease, 1);
    for (size_t i = 1; i < all.count; i++)
        before[i] = before[i - 1] + all.at[i - 1].area;

    for (size_t done = 0; done < n; done += BLOCK, x += BLOCK, y += BLOCK) {
        size_t count = n - done < BLOCK ? n - done : BLOCK;
        double start[BLOCK], width[BLOCK], values[BLOCK];
        for (size_t i = 0; i < count; i++) {
            double inside = x[i] < 0 ? 0 : x[i] > 1 ? 1 : x[i];
            size_t own = panel_of(&all, inside);
            start[i] = all.at[own].start;
            width[i] = inside - start[i];
            y[i] = before[own] + hc_area_beyond(x[i] - inside, first, last);
        }
        for (int node = 0; node < NODES; node++) {
            for (size_t i = 0; i < count; i++)
                values[i] = start[i] + width[i] * NODE[node];
            hc_values(ease, values, values, count);
            for (size_t i = 0; i < count; i++)
                y[i] += WEIGHT[node] * width[i] * values[i];
        }
        if (count < BLOCK)
            break;
    }
}
