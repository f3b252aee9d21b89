/* Splits SUS text into its non-empty cells, its speeds and its other command lines. */
#ifndef HC_SUS_H
#define HC_SUS_H

#include <stdint.h>

#include "core/list.h"

/* A non-empty cell of the line `#mmmKxy: ...`. Base-36 digits are given as their values. A
 * cell is empty if its type is 0, but on a tempo line, where both digits make an id. */
typedef struct {
    int32_t line, measure, track, lane;
    int32_t channel;      /* a lower-case code point, or 0 if the header has none */
    int32_t index, count; /* the cell is number `index` of `count` in its line */
    int32_t type, width;
} hc_cell;

enum { HC_USUAL_IDS = 36 * 36, HC_ID_LETTERS = 0x1680 };

/* `#HISPEED zz` or `#TILzz: "..."`; or `#NOSPEED`, of group -1. A file may have thousands. Those
 * that are not written as editors write them are commands.
 *
 * An id is two base-36 digits. Editors that run out of those use other letters, whose groups follow
 * in order of first use; `letters` then has both code points, as digits of base HC_ID_LETTERS. */
typedef struct {
    int64_t line, group, defines, letters;
} hc_group_line;

/* `bar'tick:speed`, of such a TIL line. */
typedef struct {
    double line, group, bar, tick, speed;
} hc_speed_key;

/* Any other line that starts with `#`, bar lengths included: the bytes after the `#`. */
typedef struct {
    size_t line, start, end;
} hc_command;

typedef struct {
    hc_list cells, tempo_cells, commands, group_lines, speed_keys;
    size_t data_lines;
    size_t bad_line;                      /* the first data line that is malformed, or 0 */
    size_t cell_speeds, first_cell_speed; /* cells written as `14,1.5`: how many, and the line */
} hc_sus;

typedef struct {
    size_t cells, commands, speed_keys;
} hc_sus_limits;

/* `text` is UTF-8. The caller frees the lists. */
hc_sus hc_scan_sus(const char *text, size_t size, hc_sus_limits most);

#endif
