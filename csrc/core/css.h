/* Reads the easing functions of CSS that have arguments. */
#ifndef HC_CSS_H
#define HC_CSS_H

#include "core/ease.h"

enum { HC_LONGEST_CSS = 2048 };

/* Copies a text in lower case and without the spaces around it, as CSS compares it. Says whether it
 * fits in HC_LONGEST_CSS bytes. */
bool hc_fold_css(const char *text, char *folded);

/* The family and the parameters of a folded "cubic-bezier(...)" or "steps(...)". */
hc_status hc_read_css(const char *folded, int *family, double p[4]);

#endif
