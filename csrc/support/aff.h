/* Scans the statements of Arcaea's AFF text, and links its arcs. */
#ifndef HC_AFF_H
#define HC_AFF_H

#include <stdint.h>

#include "core/list.h"

enum { HC_MOST_VALUES = 10 };

/* What a name or a value is, if it is none of the caller's words. */
enum { HC_OTHER_WORD = -1, HC_WHOLE_NUMBER = -2, HC_DECIMAL_NUMBER = -3 };

/* `name(value, ...)`. Values beyond the most are counted, but not kept. */
typedef struct {
    double number[HC_MOST_VALUES]; /* NaN for a word */
    int32_t word[HC_MOST_VALUES];
    int32_t name, count, line;
    int32_t group;      /* 0 outside all blocks, or else which block it opens or lies in */
    int32_t parent;     /* the statement in whose brackets it stands, or -1 */
    int32_t start, end; /* the bytes between its parentheses */
    int32_t opens;      /* whether a block follows it */
} hc_statement;

typedef enum { HC_NO_FAULT, HC_NO_STATEMENT, HC_NESTED, HC_NEVER_OPENED, HC_NEVER_CLOSED } hc_fault;

typedef struct {
    hc_list statements;
    hc_fault fault;
    int32_t line; /* of the fault */
} hc_aff;

/* `words` are in lower case, and end with NULL. The text's first line is number `line`. */
hc_aff hc_scan_aff(const char *text, size_t size, int32_t line, const char *const *words,
                   size_t most);

/* An arc among some in order of time. Those from `first` up to `stop`, in the order of `by_end`,
 * end at about the time and the height at which this one starts. */
typedef struct {
    double start, end, x1, x2, color, group, first, stop, by_end;
} hc_arc;

/* Writes whether each arc continues an earlier one, and which continues it in its path, or -1.
 * Where arcs branch or merge, a path takes the most alike. */
void hc_link_arcs(const hc_arc *arcs, size_t count, bool *is_linked, int64_t *following);

#endif
