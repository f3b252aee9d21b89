/* Steps through UTF-8 text. */
#ifndef HC_CURSOR_H
#define HC_CURSOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
} cursor;

static inline bool starts_with(cursor c, const char *prefix) {
    size_t size = strlen(prefix);
    return (size_t)(c.end - c.at) >= size && memcmp(c.at, prefix, size) == 0;
}

static inline bool take(cursor *c, const char *prefix) {
    bool found = starts_with(*c, prefix);
    c->at += found ? strlen(prefix) : 0;
    return found;
}

/* Takes one of U+2000 to U+200B: the spaces of typesetting, down to the one of no width. */
static inline bool take_fine_space(cursor *c) {
    bool found = starts_with(*c, "\xE2\x80") && c->end - c->at > 2 && c->at[2] <= 0x8B;
    c->at += found ? 3 : 0;
    return found;
}

/* Skips spaces of every kind, byte-order marks and DOS's end-of-file mark. Says if there were any.
 */
static inline bool skip_spaces(cursor *c) {
    const uint8_t *start = c->at;
    while (c->at < c->end && (*c->at <= ' ' || *c->at >= 0x80) &&
           (take(c, " ") || take(c, "\t") || take(c, "\f") || take(c, "\xC2\xA0") ||
            take(c, "\xE3\x80\x80") || take(c, "\xEF\xBB\xBF") || take(c, "\x1A") ||
            take_fine_space(c))) {
    }
    return c->at != start;
}

/* Takes one digit below `base`, in either case, and returns its value or -1. */
static inline int32_t take_digit(cursor *c, int32_t base) {
    if (c->at == c->end)
        return -1;
    int32_t code = *c->at, letter = code | 0x20, value = base;
    if (code >= '0' && code <= '9')
        value = code - '0';
    else if (letter >= 'a' && letter <= 'z')
        value = letter - 'a' + 10;
    c->at += value < base;
    return value < base ? value : -1;
}

/* Exact up to 1e22. */
static inline double power_of_ten(int32_t power) {
    double result = 1;
    for (int32_t i = 0; i < power && i < 400; i++)
        result *= 10;
    return result;
}

static inline bool take_spaced(cursor *c, const char *mark) {
    skip_spaces(c);
    return take(c, mark);
}

/* Takes a decimal number, as in -1.5e3. It is correctly rounded if it has up to 15 digits, and
 * its point lies within 22 places of the last. */
static inline bool take_number(cursor *from, double *number) {
    enum { LONGEST_EXPONENT = 9999 };
    cursor c = *from;
    double sign = take(&c, "-") ? -1 : 1, digits = 0;
    int32_t digit, count = 0, power = 0;
    if (sign > 0)
        take(&c, "+");
    for (bool is_fraction = false; c.at < c.end; count++) {
        is_fraction = is_fraction || take(&c, ".");
        if ((digit = take_digit(&c, 10)) < 0)
            break;
        bool has_room = digits < 1e18;
        digits = has_room ? 10 * digits + digit : digits;
        power += !has_room - is_fraction;
    }
    if (!count)
        return false;
    cursor end = c;
    if (take(&c, "e") || take(&c, "E")) {
        int32_t way = take(&c, "-") ? -1 : 1, exponent = 0;
        if (way > 0)
            take(&c, "+");
        for (; (digit = take_digit(&c, 10)) >= 0; end = c)
            exponent = exponent < LONGEST_EXPONENT ? 10 * exponent + digit : exponent;
        power += way * exponent;
    }
    *number = sign * (digits == 0 ? 0
                      : power < 0 ? digits / power_of_ten(-power)
                                  : digits * power_of_ten(power));
    *from = end;
    return true;
}

#endif
