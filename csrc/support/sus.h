/* Splits SUS text into its non-empty cells and its command lines. */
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

/* Any other line that starts with `#`, bar lengths included: the bytes after the `#`. */
typedef struct {
    size_t line, start, end;
} hc_command;

typedef struct {
    hc_list cells, commands;
    size_t data_lines;
    size_t bad_line;                      /* the first data line that is malformed, or 0 */
    size_t cell_speeds, first_cell_speed; /* cells written as `14,1.5`: how many, and the line */
} hc_sus;

/* `text` is UTF-8. The caller frees both lists. */
hc_sus hc_scan_sus(const char *text, size_t size, size_t max_cells, size_t max_commands);

#endif
