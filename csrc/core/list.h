/* A growing array of items of one size. */
#ifndef HC_LIST_H
#define HC_LIST_H

#include <stdlib.h>
#include <string.h>

#include "core/compiler.h"
#include "holdcurve.h"

/* Once `status` is not HC_OK, pushes do nothing, so callers check it once at the end. */
typedef struct {
    void *items;
    size_t count, capacity, item_size, limit;
    hc_status status;
} hc_list;

static inline hc_list hc_list_of(size_t item_size, size_t limit) {
    return (hc_list){.item_size = item_size, .limit = limit};
}

/* Makes room for more items, and says whether it could. */
static inline bool hc_reserve(hc_list *list, size_t more) {
    if (list->status == HC_OK && more > list->limit - list->count)
        list->status = HC_TOO_MANY;
    if (list->status == HC_OK && more > list->capacity - list->count) {
        size_t capacity = 2 * list->count + more + 64;
        void *items = realloc(list->items, capacity * list->item_size);
        list->status = items ? HC_OK : HC_NO_MEMORY;
        list->items = items ? items : list->items;
        list->capacity = capacity;
    }
    return list->status == HC_OK;
}

static inline void hc_push(hc_list *list, const void *item) {
    if (hc_reserve(list, 1))
        memcpy((char *)list->items + list->count++ * list->item_size, item, list->item_size);
}

/* Says whether a finished list is whole, and then gives its count. If it is not, frees it. */
static inline bool hc_hand_over(hc_list list, size_t *count) {
    if (list.status == HC_OK)
        *count = list.count;
    else
        free(list.items);
    return list.status == HC_OK;
}

#endif
