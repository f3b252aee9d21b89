#include "core/css.h"

#include <locale.h>
#include <math.h>

#include "core/families.h"

enum { LONGEST_NUMBER = 400 };

static const char SPACES[] = " \t\r\n\f";

bool hc_fold_css(const char *text, char *folded) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length && strchr(SPACES, text[length - 1]))
        length--;
    if (length >= HC_LONGEST_CSS)
        return false;
    for (size_t i = 0; i < length; i++)
        folded[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i]);
    folded[length] = '\0';
    return true;
}

/* Moves past a word and the spaces after it, if the text starts with that word. */
static bool take(const char **text, const char *word) {
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    *text += strspn(*text, SPACES);
    return true;
}

/* Reads a number, up to a comma or a bracket. strtod expects the decimal point of the program's
 * locale, which may be a comma. */
static bool take_number(const char **text, double *number) {
    size_t length = strcspn(*text, ",)");
    char copy[LONGEST_NUMBER], *rest;
    if (length >= LONGEST_NUMBER)
        return false;
    memcpy(copy, *text, length);
    copy[length] = '\0';
    char *point = strchr(copy, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    *number = strtod(copy, &rest);
    *text += length;
    return rest != copy && rest[strspn(rest, SPACES)] == '\0';
}

static hc_status read_bezier(const char *text, double p[4]) {
    for (int i = 0; i < 4; i++)
        if (!take_number(&text, &p[i]) || !take(&text, i < 3 ? "," : ")"))
            return HC_NOT_A_BEZIER;
    if (*text)
        return HC_NOT_A_BEZIER;
    if (!(p[0] >= 0 && p[0] <= 1 && p[2] >= 0 && p[2] <= 1))
        return HC_NOT_A_RATIO;
    return fabs(p[1]) <= HC_MAX_PARAMETER && fabs(p[3]) <= HC_MAX_PARAMETER ? HC_OK : HC_TOO_LARGE;
}

static hc_status read_steps(const char *text, double p[4]) {
    static const struct {
        const char *word;
        int at_start, at_end; /* whether it jumps there */
    } POSITIONS[] = {{"jump-end", 0, 1}, {"end", 0, 1},       {"jump-start", 1, 0},
                     {"start", 1, 0},    {"jump-none", 0, 0}, {"jump-both", 1, 1}};
    enum { COUNT = sizeof POSITIONS / sizeof *POSITIONS };
    double steps;
    size_t i = 0;
    if (!take_number(&text, &steps))
        return HC_NOT_STEPS;
    if (take(&text, ","))
        while (i < COUNT && !take(&text, POSITIONS[i].word))
            i++;
    if (i == COUNT || !take(&text, ")") || *text)
        return HC_NOT_STEPS;
    p[0] = steps;
    p[1] = POSITIONS[i].at_start;
    p[2] = steps - 1 + POSITIONS[i].at_start + POSITIONS[i].at_end;
    bool is_count = steps >= 1 && steps <= HC_MOST_STEPS && steps == floor(steps);
    return is_count && p[2] > 0 ? HC_OK : HC_NOT_STEPS;
}

hc_status hc_read_css(const char *folded, int *family, double p[4]) {
    if (take(&folded, "cubic-bezier(")) {
        *family = HC_BEZIER;
        return read_bezier(folded, p);
    }
    *family = HC_STEPS;
    return take(&folded, "steps(") ? read_steps(folded, p) : HC_UNKNOWN_NAME;
}
