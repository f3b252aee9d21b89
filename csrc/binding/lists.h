/* The lists that csrc/support returns, as arrays. */
#ifndef HC_LISTS_H
#define HC_LISTS_H

#include "binding/binding.h"

#include "core/list.h"

/* Frees the list. Raises if it is not whole. */
static inline PyObject *hc_list_to_array(hc_list list, int type, npy_intp columns) {
    size_t count;
    if (!hc_hand_over(list, &count))
        return hc_refuse(list.status);
    return hc_take_array(list.items, type, count, columns);
}

#endif
