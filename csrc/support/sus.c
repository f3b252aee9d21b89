#include "support/sus.h"

#include "support/cursor.h"

static int32_t take_channel(cursor *c) {
    if (c->at == c->end || *c->at == ':')
        return 0;
    int32_t code = *c->at++;
    if (code < 0x80)
        return code >= 'A' && code <= 'Z' ? code | 0x20 : code;
    int extra = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    for (code &= 0x3F >> extra; extra && c->at < c->end; extra--)
        code = code << 6 | (*c->at++ & 0x3F);
    return code;
}

/* Reads `mmmKxy:`, and says whether it is well formed. */
static bool take_header(cursor *c, hc_cell *cell) {
    for (int i = 0; i < 3; i++) {
        int32_t digit = take_digit(c, 10);
        if (digit < 0)
            return false;
        cell->measure = 10 * cell->measure + digit;
    }
    cell->track = take_digit(c, 36);
    cell->lane = take_digit(c, 36);
    skip_spaces(c);
    cell->channel = take_channel(c);
    skip_spaces(c);
    return cell->track >= 0 && cell->lane >= 0 && take(c, ":");
}

/* Reads the cells of one line, and says whether they are well formed. */
static bool take_cells(cursor c, hc_cell cell, hc_sus *sus) {
    size_t first = sus->cells.count;
    bool is_tempo = cell.track == 0 && cell.lane == 8, after_gap = false;
    skip_spaces(&c);
    for (;; cell.index++) {
        while (take(&c, "0000000000000000"))
            cell.index += 8;
        while (take(&c, "00"))
            cell.index++;
        after_gap |= skip_spaces(&c);
        if (c.at == c.end || starts_with(c, "//"))
            break;
        cell.type = take_digit(&c, 36);
        after_gap |= skip_spaces(&c);
        cell.width = take_digit(&c, 36);
        if (cell.type < 0 || cell.width < 0)
            return false;
        /* No note's type is a letter, so this is a word. Taken as cells, it would move the notes.
         */
        if (after_gap && cell.type > 9 && !is_tempo)
            return false;
        if (cell.type || (is_tempo && cell.width))
            hc_push(&sus->cells, &cell);
        if (take(&c, ",")) {
            while (take_digit(&c, 10) >= 0 || take(&c, ".") || take(&c, "-")) {
            }
            if (!sus->cell_speeds++)
                sus->first_cell_speed = (size_t)cell.line;
        }
    }
    for (size_t i = first; i < sus->cells.count; i++)
        ((hc_cell *)sus->cells.items)[i].count = cell.index;
    return true;
}

static void scan_line(cursor c, size_t line, const uint8_t *text, hc_sus *sus) {
    skip_spaces(&c);
    if (!take(&c, "#") && !take(&c, "\xEF\xBC\x83")) /* or its full-width twin */
        return;
    hc_command command = {line, (size_t)(c.at - text), (size_t)(c.end - text)};
    hc_cell cell = {.line = (int32_t)line};
    bool is_data = c.at < c.end && *c.at >= '0' && *c.at <= '9';
    bool well_formed = !is_data || take_header(&c, &cell);
    bool is_bar_length = cell.track == 0 && cell.lane == 2;
    if (well_formed && (!is_data || is_bar_length))
        hc_push(&sus->commands, &command);
    else if (!(well_formed && take_cells(c, cell, sus)) && !sus->bad_line)
        sus->bad_line = line;
    sus->data_lines += is_data && well_formed;
}

static const uint8_t *find(const uint8_t *from, const uint8_t *end, int byte) {
    const uint8_t *found = memchr(from, byte, (size_t)(end - from));
    return found ? found : end;
}

hc_sus hc_scan_sus(const char *text, size_t size, size_t max_cells, size_t max_commands) {
    hc_sus sus = {.cells = hc_list_of(sizeof(hc_cell), max_cells),
                  .commands = hc_list_of(sizeof(hc_command), max_commands)};
    const uint8_t *start = (const uint8_t *)text, *end = start + size;
    const uint8_t *at = start, *feed = find(at, end, '\n');
    for (size_t line = 1; at < end && !sus.cells.status && !sus.commands.status; line++) {
        if (feed < at)
            feed = find(at, end, '\n');
        const uint8_t *stop = find(at, feed, '\r');
        scan_line((cursor){at, stop}, line, start, &sus);
        const uint8_t *last = stop + 1 >= feed ? feed : stop;
        at = last == end ? end : last + 1;
    }
    return sus;
}
