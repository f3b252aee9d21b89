#include "support/sus.h"

#include <math.h>

#include "support/cursor.h"
#include "support/ordering.h"

static int32_t take_code_point(cursor *c) {
    if (c->at == c->end)
        return 0;
    int32_t code = *c->at++;
    if (code < 0x80)
        return code;
    int extra = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
    for (code &= 0x3F >> extra; extra && c->at < c->end; extra--)
        code = code << 6 | (*c->at++ & 0x3F);
    return code;
}

static int32_t take_channel(cursor *c) {
    int32_t code = starts_with(*c, ":") ? 0 : take_code_point(c);
    return code >= 'A' && code <= 'Z' ? code | 0x20 : code;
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
    bool is_tempo = cell.track == 0 && cell.lane == 8, after_gap = false;
    hc_list *cells = is_tempo ? &sus->tempo_cells : &sus->cells;
    size_t first = cells->count;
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
            hc_push(cells, &cell);
        if (take(&c, ",")) {
            while (take_digit(&c, 10) >= 0 || take(&c, ".") || take(&c, "-")) {
            }
            if (!sus->cell_speeds++)
                sus->first_cell_speed = (size_t)cell.line;
        }
    }
    for (size_t i = first; i < cells->count; i++)
        ((hc_cell *)cells->items)[i].count = cell.index;
    return true;
}

/* No space of any kind, and nothing that the grammar uses. */
static bool is_id_letter(int32_t code) {
    bool is_space = code <= ' ' || code == 0x85 || code == 0xA0;
    return !is_space && code < HC_ID_LETTERS && code != ':' && code != '"' && code != '/';
}

static bool take_id(cursor *c, hc_group_line *found) {
    cursor digits = *c;
    int32_t high = take_digit(&digits, 36), low = high < 0 ? -1 : take_digit(&digits, 36);
    int32_t first = take_code_point(c), second = take_code_point(c);
    found->group = 36 * high + low;
    found->letters = low < 0 ? (int64_t)first * HC_ID_LETTERS + second : 0;
    return is_id_letter(first) && is_id_letter(second);
}

static bool take_below(cursor *c, double *number, double limit) {
    return take_number(c, number) && fabs(*number) < limit;
}

/* Takes `: "bar'tick:speed, ..."`, and says whether it is just that. */
static bool take_keys(cursor *c, hc_speed_key key, hc_list *keys) {
    if (!take(c, ":") || !take_spaced(c, "\""))
        return false;
    while (!take(c, "\"")) {
        if (!take_below(c, &key.bar, 1e4) || !take(c, "'") || !take_below(c, &key.tick, 1e9) ||
            !take(c, ":") || !take_below(c, &key.speed, 1e12) || keys->count == keys->limit)
            return false;
        hc_push(keys, &key);
        if (take(c, ","))
            take(c, " ");
        else if (!starts_with(*c, "\""))
            return false;
    }
    return true;
}

/* Reads an hc_group_line, and says whether this is one. */
static bool take_group_line(cursor c, size_t line, hc_sus *sus) {
    hc_group_line found = {(int64_t)line, -1, take(&c, "TIL"), 0};
    size_t keys = sus->speed_keys.count;
    bool is_plain = !found.defines && take(&c, "NOSPEED");
    if (!is_plain && (found.defines || take(&c, "HISPEED "))) {
        hc_speed_key key = {.line = (double)line};
        is_plain = take_id(&c, &found) && (!found.defines || take_keys(&c, key, &sus->speed_keys));
    }
    skip_spaces(&c);
    if (is_plain && c.at == c.end)
        hc_push(&sus->group_lines, &found);
    else
        sus->speed_keys.count = keys;
    return is_plain && c.at == c.end;
}

static void scan_line(cursor c, size_t line, const uint8_t *text, hc_sus *sus) {
    skip_spaces(&c);
    if (!take(&c, "#") && !take(&c, "\xEF\xBC\x83")) /* or its full-width twin */
        return;
    if (take_group_line(c, line, sus))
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

/* Gives ids of other letters their groups, and each key that of its line. */
static void number_groups(hc_sus *sus) {
    hc_group_line *lines = sus->group_lines.items, *end = lines + sus->group_lines.count;
    double *ids = malloc((sus->group_lines.count + 1) * sizeof *ids);
    uint32_t *numbers = malloc((sus->group_lines.count + 1) * sizeof *numbers);
    size_t count = 0;
    for (const hc_group_line *line = lines; ids && line < end; line++)
        if (line->letters)
            ids[count++] = (double)line->letters;
    if (ids && numbers && hc_number_keys(ids, count, numbers)) {
        hc_speed_key *keys = sus->speed_keys.items;
        size_t key = 0;
        const uint32_t *number = numbers;
        for (hc_group_line *line = lines; line < end; line++) {
            line->group = line->letters ? HC_USUAL_IDS + *number++ : line->group;
            for (; key < sus->speed_keys.count && keys[key].line == (double)line->line; key++)
                keys[key].group = (double)line->group;
        }
    } else {
        sus->group_lines.status = HC_NO_MEMORY;
    }
    free(ids);
    free(numbers);
}

static bool is_full(const hc_sus *sus) {
    return sus->cells.status || sus->tempo_cells.status || sus->commands.status ||
           sus->group_lines.status;
}

hc_sus hc_scan_sus(const char *text, size_t size, hc_sus_limits most) {
    hc_sus sus = {.cells = hc_list_of(sizeof(hc_cell), most.cells),
                  .tempo_cells = hc_list_of(sizeof(hc_cell), most.cells),
                  .commands = hc_list_of(sizeof(hc_command), most.commands),
                  .group_lines = hc_list_of(sizeof(hc_group_line), most.commands),
                  .speed_keys = hc_list_of(sizeof(hc_speed_key), most.speed_keys)};
    const uint8_t *start = (const uint8_t *)text, *end = start + size;
    const uint8_t *at = start, *feed = find(at, end, '\n');
    for (size_t line = 1; at < end && !is_full(&sus); line++) {
        if (feed < at)
            feed = find(at, end, '\n');
        const uint8_t *stop = find(at, feed, '\r');
        scan_line((cursor){at, stop}, line, start, &sus);
        const uint8_t *last = stop + 1 >= feed ? feed : stop;
        at = last == end ? end : last + 1;
    }
    if (sus.group_lines.count && !is_full(&sus))
        number_groups(&sus);
    return sus;
}
