#include "support/aff.h"

#include <math.h>

#include "support/cursor.h"

typedef struct {
    cursor c;
    const uint8_t *text;
    const char *const *words;
    int32_t group, groups, opened_at;
    hc_aff aff;
} scanner;

static bool is_line_end(uint8_t byte) { return byte == '\n' || byte == '\r'; }

/* Skips spaces, comments and line ends. */
static void skip_gap(scanner *s) {
    for (;; s->aff.line++) {
        skip_spaces(&s->c);
        if (take(&s->c, "//"))
            while (s->c.at < s->c.end && !is_line_end(*s->c.at))
                s->c.at++;
        if (!take(&s->c, "\n") && !take(&s->c, "\r\n") && !take(&s->c, "\r"))
            return;
    }
}

/* Which of the words some text is, in any case and with any spaces after it. */
static int32_t word_of(const scanner *s, cursor text) {
    for (int32_t number = 0; s->words[number]; number++) {
        cursor rest = text;
        const char *letter = s->words[number];
        while (*letter && rest.at < rest.end && (*rest.at | 0x20) == *letter)
            rest.at++, letter++;
        skip_spaces(&rest);
        if (!*letter && rest.at == rest.end)
            return number;
    }
    return HC_OTHER_WORD;
}

/* Takes all up to the next comma or parenthesis of this line that is not within quotes. */
static cursor take_value(cursor *c) {
    skip_spaces(c);
    const uint8_t *start = c->at;
    for (bool is_quoted = false; c->at < c->end && !is_line_end(*c->at); c->at++) {
        if (!is_quoted && (*c->at == ',' || *c->at == ')' || *c->at == '('))
            break;
        is_quoted ^= *c->at == '"';
    }
    return (cursor){start, c->at};
}

static void keep_value(const scanner *s, cursor value, hc_statement *statement) {
    int32_t place = statement->count++;
    if (place >= HC_MOST_VALUES)
        return;
    cursor rest = value;
    bool is_number = take_number(&rest, &statement->number[place]);
    skip_spaces(&rest);
    if (is_number && rest.at == rest.end) {
        bool has_point = memchr(value.at, '.', (size_t)(value.end - value.at));
        statement->word[place] = has_point ? HC_DECIMAL_NUMBER : HC_WHOLE_NUMBER;
    } else {
        statement->number[place] = NAN;
        statement->word[place] = word_of(s, value);
    }
}

/* Takes `name(value, ...)`, and says whether it is well formed. */
static bool take_call(scanner *s, int32_t parent) {
    hc_statement statement = {.line = s->aff.line, .group = s->group, .parent = parent};
    cursor *c = &s->c;
    skip_spaces(c);
    cursor name = *c;
    while (take_digit(c, 36) >= 0 || take(c, "_")) {
    }
    statement.name = word_of(s, (cursor){name.at, c->at});
    if (!take_spaced(c, "("))
        return false;
    statement.start = (int32_t)(c->at - s->text);
    do
        keep_value(s, take_value(c), &statement);
    while (take(c, ","));
    statement.end = (int32_t)(c->at - s->text);
    hc_push(&s->aff.statements, &statement);
    return take(c, ")");
}

/* Takes `[name(value, ...), ...]` if that comes next, and says whether all is well. */
static bool take_children(scanner *s, int32_t parent) {
    if (!take_spaced(&s->c, "["))
        return true;
    while (!take_spaced(&s->c, "]")) {
        if (!take_call(s, parent))
            return false;
        take_spaced(&s->c, ",");
    }
    return true;
}

static hc_fault take_statement(scanner *s) {
    if (take(&s->c, "}")) {
        take_spaced(&s->c, ";");
        bool was_open = s->group;
        s->group = 0;
        return was_open ? HC_NO_FAULT : HC_NEVER_OPENED;
    }
    int32_t own = (int32_t)s->aff.statements.count, line = s->aff.line;
    if (!take_call(s, -1) || !take_children(s, own))
        return HC_NO_STATEMENT;
    if (take_spaced(&s->c, ";"))
        return HC_NO_FAULT;
    skip_gap(s);
    if (!take(&s->c, "{") || s->aff.statements.status)
        return HC_NO_FAULT;
    if (s->group)
        return HC_NESTED;
    hc_statement *opening = (hc_statement *)s->aff.statements.items + own;
    opening->group = s->group = ++s->groups;
    opening->opens = true;
    s->opened_at = line;
    return HC_NO_FAULT;
}

hc_aff hc_scan_aff(const char *text, size_t size, int32_t line, const char *const *words,
                   size_t most) {
    const uint8_t *start = (const uint8_t *)text;
    scanner s = {.c = {start, start + size}, .text = start, .words = words};
    s.aff = (hc_aff){hc_list_of(sizeof(hc_statement), most), HC_NO_FAULT, line};
    while (!s.aff.fault && !s.aff.statements.status) {
        skip_gap(&s);
        if (s.c.at == s.c.end)
            break;
        s.aff.fault = take_statement(&s);
    }
    if (!s.aff.fault && s.group)
        s.aff = (hc_aff){s.aff.statements, HC_NEVER_CLOSED, s.opened_at};
    return s.aff;
}

/* Infinite if b does not continue a. The game's tools compare places in float32. */
static double unlikeness(const hc_arc *a, const hc_arc *b) {
    double across = fabsf((float)b->x1 - (float)a->x2);
    if (a >= b || !(across < 0.1))
        return INFINITY;
    return 4 * (a->color != b->color) + 2 * (a->group != b->group) + across +
           fabs(b->start - a->end) / 100;
}

void hc_link_arcs(const hc_arc *arcs, size_t count, bool *is_linked, int64_t *following) {
    for (size_t i = 0; i < count; i++)
        following[i] = -1;
    for (size_t later = 0; later < count; later++) {
        double least = INFINITY;
        size_t best = count;
        is_linked[later] = false;
        for (size_t place = (size_t)arcs[later].first; (double)place < arcs[later].stop; place++) {
            size_t earlier = (size_t)arcs[place].by_end;
            double unlike = unlikeness(&arcs[earlier], &arcs[later]);
            is_linked[later] |= unlike < INFINITY;
            if (unlike < least && following[earlier] < 0)
                least = unlike, best = earlier;
        }
        if (best < count)
            following[best] = (int64_t)later;
    }
}
