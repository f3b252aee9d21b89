#include "support/sus_links.h"

#include <stdlib.h>

#include "support/ordering.h"

/* The points by strand, which is each key's `first`, and then by time. */
typedef struct {
    const hc_sus_point *points;
    hc_sort_key *keys;
    size_t count;
} ordered;

static const hc_sus_point *point_at(ordered o, size_t i) { return &o.points[o.keys[i].row]; }
static bool is_a(ordered o, size_t i, int type) { return point_at(o, i)->type == type; }

static bool opens_strand(ordered o, size_t i) {
    return i == 0 || i == o.count || o.keys[i].first != o.keys[i - 1].first;
}

static bool put_in_order(ordered o) {
    double *strands = malloc((o.count + 1) * sizeof *strands);
    uint32_t *rank = malloc((o.count + 1) * sizeof *rank);
    for (size_t row = 0; strands && row < o.count; row++)
        strands[row] = o.points[row].strand;
    bool is_done = strands && rank && hc_number_keys(strands, o.count, rank);
    hc_sort_key *key = o.keys;
    for (int late = 0; is_done && late <= 1; late++)
        for (size_t row = 0; row < o.count; row++)
            if ((o.points[row].is_late != 0) == late)
                *key++ = (hc_sort_key){rank[row], o.points[row].bar, row};
    free(strands);
    free(rank);
    return is_done && hc_sort(o.keys, o.count);
}

static void mend_empty_slides(ordered o) {
    for (size_t i = 1; i < o.count; i++) {
        bool is_open_start =
            is_a(o, i, HC_START) && (opens_strand(o, i + 1) || is_a(o, i + 1, HC_START));
        bool follows_lone_end =
            is_a(o, i - 1, HC_END) && (opens_strand(o, i - 1) || is_a(o, i - 2, HC_END));
        bool shares_tick = !opens_strand(o, i) && o.keys[i].second == o.keys[i - 1].second;
        if (is_open_start && follows_lone_end && shares_tick) {
            hc_sort_key start = o.keys[i];
            o.keys[i] = o.keys[i - 1];
            o.keys[i - 1] = start;
        }
    }
}

/* Whether the points from `first` up to `stop` make a path. */
static bool is_whole(ordered o, size_t first, size_t stop, hc_tally *tallies) {
    size_t joints = 0;
    for (size_t i = first; i < stop; i++)
        joints += point_at(o, i)->is_joint != 0;
    int64_t line = (int64_t)point_at(o, first)->line;
    if (!is_a(o, stop - 1, HC_END))
        hc_object(tallies, HC_NO_END, line);
    else if (joints < 2)
        hc_object(tallies, HC_NO_START, line);
    else if (!is_a(o, first, HC_START))
        hc_object(tallies, HC_EARLY_RELAY, line);
    return is_a(o, stop - 1, HC_END) && joints >= 2;
}

ptrdiff_t hc_link_points(const hc_sus_point *points, size_t count, bool mends, hc_linked *linked,
                         hc_tally *tallies) {
    ordered o = {points, calloc(count + 1, sizeof *o.keys), count};
    if (!o.keys || !put_in_order(o)) {
        free(o.keys);
        return -1;
    }
    if (mends)
        mend_empty_slides(o);
    hc_linked *out = linked;
    int64_t paths = 0;
    for (size_t first = 0, stop; first < count; first = stop) {
        for (stop = first + 1; !opens_strand(o, stop) && !is_a(o, stop - 1, HC_END); stop++) {
        }
        if (!is_whole(o, first, stop, tallies))
            continue;
        while (point_at(o, first)->is_joint == 0)
            first++;
        for (size_t i = first; i < stop; i++)
            *out++ = (hc_linked){(int64_t)o.keys[i].row, paths};
        paths++;
    }
    free(o.keys);
    return out - linked;
}
