/* The Project SEKAI dialect of SUS, in which cells that share a beat and lane modify each other. */
#ifndef HC_SEKAI_H
#define HC_SEKAI_H

#include "support/sus.h"
#include "support/sus_links.h"

/* The cells of a file, and where each lies. */
typedef struct {
    const hc_cell *cells;
    const double *bar, *seconds;
    const int64_t *group;
    size_t count;
    double lane_offset, lanes_beside; /* the second is where pictures crop notes */
    double most_bars;                 /* every cell lies before this bar */
    bool has_side_lanes;
} hc_sekai_file;

/* Kinds and directions are those of charts/notes.py. A tick that rides a curve has its `segment`,
 * and as yet its cell's lanes. */
typedef struct {
    double seconds, left, right, kind, critical, direction, group, path, segment;
} hc_sekai_note;

typedef struct {
    double seconds, left, right, path, slot, group;
    double critical; /* whether its path is */
} hc_sekai_joint;

typedef struct {
    double seconds, type;
} hc_sekai_marker;

/* Notes are in order of time; at one moment, those of slides come first. */
typedef struct {
    hc_list notes, slides, guides, markers;
    hc_tally tallies[HC_OBJECTION_KINDS];
    bool ran_out_of_memory;
} hc_sekai;

/* The caller frees the lists. */
hc_sekai hc_read_sekai(const hc_sekai_file *file);

#endif
