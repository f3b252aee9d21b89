#include "support/sekai.h"

#include "support/ordering.h"

enum { LANES = 12, FIRST_LANE = 2, FEVER_LANE = LANES + 1 };
enum { TAP = 1, SLIDE = 3, DIRECTIONAL = 5, GUIDE = 9 }; /* tracks */
enum { PLAIN = 1, CRITICAL, IGNORED, DAMAGE, TRACE, CRITICAL_TRACE, HIDDEN, CRITICAL_HIDDEN };
enum { TAP_NOTE, TRACE_NOTE, DAMAGE_NOTE, SLIDE_NOTE, TICK_NOTE };
enum { NONE = -1 };
enum { JOINT_RANK = -2, TICK_RANK }; /* at one moment, these come before any single */

#define BIT(type) (1U << (type))
#define CRITICAL_TAPS (BIT(CRITICAL) | BIT(CRITICAL_TRACE) | BIT(CRITICAL_HIDDEN))
#define TRACE_TAPS (BIT(TRACE) | BIT(CRITICAL_TRACE))
#define HIDDEN_TAPS (BIT(HIDDEN) | BIT(CRITICAL_HIDDEN))

/* By the type of a directional: its flick, or else the slot of the easing that it gives a joint. */
static const uint8_t FLICKS[] = {0, 1, 0, 2, 3, 0, 0}, SLOTS[] = {0, 0, 1, 0, 0, 2, 2};

/* What lies on one beat and left lane. */
typedef struct {
    unsigned taps; /* a bit for each type */
    uint8_t flick, slot;
    bool has_slide_point, has_point, ends_slide;
    int32_t single;     /* the first cell of its single note, plus 1 */
    int32_t last_slide; /* the path of the last slide that starts on it */
} spot;

typedef struct {
    const hc_sekai_file *file;
    spot *spots;
    uint32_t *spot_of; /* each cell */
    unsigned singles;  /* the types of tap that make a single note */
    hc_list keys;      /* by which the notes will be sorted */
    hc_sekai read;
} reader;

static const hc_cell *cell_at(const reader *r, size_t row) { return &r->file->cells[row]; }
static spot *spot_at(const reader *r, size_t row) { return &r->spots[r->spot_of[row]]; }

static double left_of(const reader *r, size_t row) {
    return cell_at(r, row)->lane + (r->file->lane_offset - FIRST_LANE);
}

static double spot_key(const reader *r, size_t row) {
    return (double)cell_at(r, row)->lane * r->file->most_bars + r->file->bar[row];
}

static void object(reader *r, hc_objection kind, size_t row) {
    hc_object(r->read.tallies, kind, cell_at(r, row)->line);
}

static bool is_known(const hc_cell *cell) {
    if (cell->track == SLIDE || cell->track == GUIDE)
        return cell->type >= HC_START && cell->type <= HC_HIDDEN_RELAY && cell->type != HC_CONTROL;
    int32_t types = cell->track == TAP ? CRITICAL_HIDDEN : cell->track == DIRECTIONAL ? 6 : 0;
    return cell->type >= 1 && cell->type <= types;
}

static bool is_on(const reader *r, size_t row, int32_t track) {
    return cell_at(r, row)->track == track && is_known(cell_at(r, row));
}

/* Skill and fever markers stand where side lanes would be. */
static bool is_marker(const reader *r, size_t row) {
    const hc_cell *cell = cell_at(r, row);
    double left = left_of(r, row);
    bool is_skill = cell->type == DAMAGE && (left < 0 || left >= LANES);
    bool is_fever = cell->type <= CRITICAL && left == FEVER_LANE && cell->width == 1;
    return is_on(r, row, TAP) && (is_skill || is_fever) && !r->file->has_side_lanes;
}

/* Tells each spot what lies on it. */
static void survey(reader *r) {
    bool has_fever = false, has_traces = false;
    for (size_t row = 0; row < r->file->count; row++) {
        const hc_cell *cell = cell_at(r, row);
        spot *here = spot_at(r, row);
        if (!is_known(cell)) {
            object(r, HC_UNKNOWN_CELL, row);
        } else if (is_marker(r, row)) {
            hc_push(&r->read.markers, &(hc_sekai_marker){r->file->seconds[row], cell->type});
            has_fever |= cell->type != DAMAGE;
        } else if (cell->track == TAP) {
            here->taps |= BIT(cell->type);
            has_traces |= (BIT(cell->type) & TRACE_TAPS) != 0;
        } else if (cell->track == DIRECTIONAL) {
            here->flick = FLICKS[cell->type] ? FLICKS[cell->type] : here->flick;
            here->slot = SLOTS[cell->type] ? SLOTS[cell->type] : here->slot;
        } else {
            here->has_point = true;
            here->has_slide_point |= cell->track == SLIDE;
            here->ends_slide |= cell->track == SLIDE && cell->type == HC_END;
        }
    }
    /* Before the game had traces, fans wrote one as a lone tap 3. */
    bool is_old_fan_dialect = !has_fever && !has_traces;
    r->singles = BIT(PLAIN) | BIT(CRITICAL) | BIT(DAMAGE) | TRACE_TAPS;
    r->singles |= is_old_fan_dialect ? BIT(IGNORED) : 0;
}

static bool is_joint(const reader *r, size_t row) {
    return cell_at(r, row)->type <= HC_END || !(spot_at(r, row)->taps & BIT(IGNORED));
}

/* `rank` orders the notes of one moment. */
static void add_note(reader *r, size_t row, hc_sekai_note note, double rank) {
    note.seconds = r->file->seconds[row];
    note.left = left_of(r, row);
    note.right = note.left + cell_at(r, row)->width;
    note.group = (double)r->file->group[row];
    double most = r->file->lanes_beside;
    if (note.segment == NONE && (note.left < -most || note.right > LANES + most))
        object(r, HC_CROPPED_NOTE, row);
    hc_push(&r->keys, &(hc_sort_key){note.seconds, rank, r->read.notes.count});
    hc_push(&r->read.notes, &note);
}

/* `segment` is the latest that has begun. */
static void add_slide_note(reader *r, size_t row, hc_sekai_joint of_path, size_t segment) {
    const spot *here = spot_at(r, row);
    int32_t type = cell_at(r, row)->type;
    if (type == HC_HIDDEN_RELAY || (type <= HC_END && here->taps & HIDDEN_TAPS))
        return;
    hc_sekai_note note = {
        .kind = type == HC_RELAY          ? TICK_NOTE
                : here->taps & TRACE_TAPS ? TRACE_NOTE
                                          : SLIDE_NOTE,
        .critical = of_path.critical != 0 || (type == HC_END && here->taps & CRITICAL_TAPS),
        .direction = type == HC_END ? here->flick : 0,
        .path = of_path.path,
        .segment = is_joint(r, row) ? NONE : (double)segment,
    };
    add_note(r, row, note, is_joint(r, row) ? JOINT_RANK : TICK_RANK);
}

/* Of slides that start on one spot, only the last is kept. */
static void add_paths(reader *r, const hc_linked *points, size_t count, int32_t track) {
    hc_list *joints = track == SLIDE ? &r->read.slides : &r->read.guides;
    for (size_t i = 0; i < count && track == SLIDE; i++)
        if (i == 0 || points[i].path != points[i - 1].path)
            spot_at(r, (size_t)points[i].row)->last_slide = (int32_t)points[i].path;
    hc_sekai_joint joint = {.path = -1};
    bool is_kept = false;
    for (size_t i = 0; i < count; i++) {
        size_t row = (size_t)points[i].row;
        const spot *here = spot_at(r, row);
        if (i == 0 || points[i].path != points[i - 1].path) {
            is_kept = track == GUIDE || here->last_slide == points[i].path;
            joint.path += is_kept;
            joint.critical = (here->taps & CRITICAL_TAPS) != 0;
            if (!is_kept)
                object(r, HC_TWIN_SLIDE, row);
        }
        if (is_kept && is_joint(r, row)) {
            joint.seconds = r->file->seconds[row];
            joint.left = left_of(r, row);
            joint.right = joint.left + cell_at(r, row)->width;
            joint.slot = here->slot;
            joint.group = (double)r->file->group[row];
            hc_push(joints, &joint);
        }
        if (is_kept && track == SLIDE) /* each path has one segment fewer than joints */
            add_slide_note(r, row, joint, joints->count - 1 - (size_t)joint.path);
    }
}

static bool read_paths(reader *r, int32_t track) {
    size_t count = 0, most = r->file->count + 1;
    hc_sus_point *points = malloc(most * sizeof *points);
    hc_linked *linked = malloc(most * sizeof *linked);
    size_t *rows = malloc(most * sizeof *rows);
    ptrdiff_t kept = -1;
    if (points && linked && rows) {
        for (size_t row = 0; row < r->file->count; row++) {
            const hc_cell *cell = cell_at(r, row);
            if (is_on(r, row, track)) {
                points[count] =
                    (hc_sus_point){cell->channel, r->file->bar[row], cell->type, is_joint(r, row),
                                   false,         cell->line};
                rows[count++] = row;
            }
        }
        kept = hc_link_points(points, count, true, linked, r->read.tallies);
    }
    for (ptrdiff_t i = 0; i < kept; i++)
        linked[i].row = (int64_t)rows[linked[i].row];
    if (kept > 0)
        add_paths(r, linked, (size_t)kept, track);
    free(points);
    free(linked);
    free(rows);
    return kept >= 0;
}

/* The types of tap that make up a spot's single note. A slide's point consumes them. */
static unsigned singles_on(const reader *r, const spot *here) {
    return here->has_slide_point ? 0 : here->taps & r->singles;
}

static void read_single(reader *r, size_t row) {
    spot *here = spot_at(r, row);
    const hc_cell *cell = cell_at(r, row);
    unsigned types = singles_on(r, here);
    bool is_damage = types == BIT(DAMAGE), is_first = !here->single;
    if (is_first)
        here->single = (int32_t)row + 1;
    if (cell->width != cell_at(r, (size_t)here->single - 1)->width ||
        (cell->type == DAMAGE && !is_damage))
        object(r, HC_MERGED_NOTES, row);
    if (!is_first)
        return;
    bool is_tap = types & (BIT(PLAIN) | BIT(CRITICAL)) && !(types & TRACE_TAPS);
    hc_sekai_note note = {
        .kind = is_damage ? DAMAGE_NOTE
                : is_tap  ? TAP_NOTE
                          : TRACE_NOTE,
        .critical = !is_damage && here->taps & CRITICAL_TAPS,
        .direction = is_damage ? 0 : here->flick,
        .path = NONE,
        .segment = NONE,
    };
    add_note(r, row, note, spot_key(r, row));
}

/* A flick needs a single note or a slide's end, and an easing a point of a path. */
static void check_directional(reader *r, size_t row) {
    const spot *here = spot_at(r, row);
    int32_t type = cell_at(r, row)->type;
    if (FLICKS[type] && !here->ends_slide && !(singles_on(r, here) & ~BIT(DAMAGE)))
        object(r, HC_STRAY_FLICK, row);
    if (SLOTS[type] && !here->has_point)
        object(r, HC_STRAY_EASING, row);
}

static bool sort_notes(reader *r) {
    hc_list unsorted = r->read.notes;
    if (unsorted.status || r->keys.status || !hc_sort(r->keys.items, r->keys.count))
        return false;
    r->read.notes = hc_list_of(sizeof(hc_sekai_note), SIZE_MAX);
    hc_reserve(&r->read.notes, unsorted.count);
    for (size_t i = 0; i < r->keys.count; i++)
        hc_push(&r->read.notes,
                (hc_sekai_note *)unsorted.items + ((hc_sort_key *)r->keys.items)[i].row);
    free(unsorted.items);
    return true;
}

static bool read_all(reader *r, double *keys) {
    for (size_t row = 0; row < r->file->count; row++)
        keys[row] = spot_key(r, row);
    if (!hc_number_keys(keys, r->file->count, r->spot_of))
        return false;
    survey(r);
    if (!read_paths(r, SLIDE) || !read_paths(r, GUIDE))
        return false;
    for (size_t row = 0; row < r->file->count; row++) {
        if (is_on(r, row, DIRECTIONAL))
            check_directional(r, row);
        else if (is_on(r, row, TAP) && !is_marker(r, row) &&
                 BIT(cell_at(r, row)->type) & singles_on(r, spot_at(r, row)))
            read_single(r, row);
    }
    return sort_notes(r);
}

hc_sekai hc_read_sekai(const hc_sekai_file *file) {
    size_t most = file->count + 1;
    double *keys = malloc(most * sizeof *keys);
    reader r = {
        .file = file,
        .spots = calloc(most, sizeof *r.spots),
        .spot_of = malloc(most * sizeof *r.spot_of),
        .keys = hc_list_of(sizeof(hc_sort_key), SIZE_MAX),
        .read.notes = hc_list_of(sizeof(hc_sekai_note), SIZE_MAX),
        .read.slides = hc_list_of(sizeof(hc_sekai_joint), SIZE_MAX),
        .read.guides = hc_list_of(sizeof(hc_sekai_joint), SIZE_MAX),
        .read.markers = hc_list_of(sizeof(hc_sekai_marker), SIZE_MAX),
    };
    r.read.ran_out_of_memory = !(keys && r.spots && r.spot_of && read_all(&r, keys));
    free(keys);
    free(r.spots);
    free(r.spot_of);
    free(r.keys.items);
    return r.read;
}
