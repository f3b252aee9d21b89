/* Chooses the labels that fit along one axis. */
#ifndef HC_LABELS_H
#define HC_LABELS_H

#include <stdbool.h>
#include <stddef.h>

/* Of labels at sorted places, keeps each that lies `room` or more past the last one kept. No other
 * choice keeps more. */
static inline void hc_keep_apart(const double *places, size_t count, double room, bool *kept) {
    const double *last = NULL;
    for (size_t i = 0; i < count; i++) {
        kept[i] = !last || places[i] - *last >= room;
        last = kept[i] ? &places[i] : last;
    }
}

#endif
