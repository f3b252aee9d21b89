/* Links the points of SUS slides and guides into paths. */
#ifndef HC_SUS_LINKS_H
#define HC_SUS_LINKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HC_START = 1, HC_END, HC_RELAY, HC_CONTROL, HC_HIDDEN_RELAY };

/* What a reader skips or repairs. formats/sus_cells.py words them, in this order. */
typedef enum {
    HC_UNKNOWN_CELL,
    HC_NO_END,
    HC_NO_START,
    HC_EARLY_RELAY,
    HC_TWIN_SLIDE,
    HC_CROPPED_NOTE,
    HC_STRAY_FLICK,
    HC_STRAY_EASING,
    HC_MERGED_NOTES,
    HC_OBJECTION_KINDS
} hc_objection;

typedef struct {
    int64_t times, first_line;
} hc_tally;

static inline void hc_object(hc_tally *tallies, hc_objection kind, int64_t line) {
    hc_tally *tally = &tallies[kind];
    tally->first_line = tally->times++ && tally->first_line < line ? tally->first_line : line;
}

/* Points of one strand, which is usually a channel, run in order of time, and each end closes a
 * path. Strands come in order of first use. Ties in time keep their order, but for late points. */
typedef struct {
    double strand, bar, type, is_joint, is_late, line;
} hc_sus_point;

typedef struct {
    int64_t row, path;
} hc_linked;

/* Writes the points of whole paths, each from a joint to its end, and returns how many; or -1 if
 * memory ran out. Editors write a slide of no length in order of lanes, so its end may come first:
 * `mends` puts such a lone end after the start on its own tick, if that start has no other. */
ptrdiff_t hc_link_points(const hc_sus_point *points, size_t count, bool mends, hc_linked *linked,
                         hc_tally *tallies);

#endif
