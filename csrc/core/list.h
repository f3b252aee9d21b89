/* A growing array of items of one size. */
#ifndef HC_LIST_H
#define HC_LIST_H

#include <stdlib.h>
#include <string.h>

typedef enum { HC_OK, HC_NO_MEMORY, HC_TOO_MANY } hc_status;

/* Once `status` is not HC_OK, pushes do nothing, so callers check it once at the end. */
typedef struct {
    void *items;
    size_t count, capacity, item_size, limit;
    hc_status status;
} hc_list;

static inline hc_list hc_list_of(size_t item_size, size_t limit) {
    return (hc_list){.item_size = item_size, .limit = limit};
}

static inline void hc_push(hc_list *list, const void *item) {
    if (list->status == HC_OK && list->count >= list->limit)
        list->status = HC_TOO_MANY;
    if (list->status != HC_OK)
        return;
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        void *items = realloc(list->items, capacity * list->item_size);
        if (!items) {
            list->status = HC_NO_MEMORY;
            return;
        }
        list->items = items;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * list->item_size, item, list->item_size);
}

#endif
