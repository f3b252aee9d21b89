/* Cutting, packing and evaluating holds. */
#include "binding/lists.h"

#include "support/outline.h"

/* Parses (holds, bottom, top), and returns the visible rows. */
static PyObject *visible_rows(PyObject *args, hc_holds *holds, hc_window *window) {
    if (!PyArg_ParseTuple(args, "O&dd", hc_to_holds, holds, &window->bottom, &window->top))
        return NULL;
    PyObject *rows = hc_new_array(NPY_INT64, (npy_intp)holds->count, -1);
    if (!rows)
        return NULL;
    size_t count;
    HC_RUN(holds->count, count = hc_visible(holds, *window, hc_data(rows)));
    return hc_shrunk(rows, count);
}

static PyObject *visible(PyObject *module, PyObject *args) {
    return visible_rows(args, &(hc_holds){0}, &(hc_window){0});
}

static PyObject *clip(PyObject *module, PyObject *args) {
    hc_holds holds, pieces;
    hc_window window;
    PyObject *rows = visible_rows(args, &holds, &window);
    PyObject *result = rows ? hc_new_holds((size_t)hc_dim(rows, 0), &pieces) : NULL;
    if (result)
        HC_RUN(pieces.count, hc_clip(&holds, window, hc_data(rows), &pieces));
    Py_XDECREF(rows);
    return result;
}

/* pack_wide(holds, bottom, top): the wide records and their rows. */
static PyObject *pack_wide(PyObject *module, PyObject *args) {
    hc_holds holds;
    hc_window window;
    PyObject *rows = visible_rows(args, &holds, &window);
    if (!rows)
        return NULL;
    size_t n = (size_t)hc_dim(rows, 0);
    PyObject *records = hc_new_array(NPY_FLOAT, (npy_intp)n, HC_WIDE_FLOATS);
    if (records)
        HC_RUN(n, hc_pack_wide(&holds, window, hc_data(rows), n, hc_data(records)));
    return Py_BuildValue("NN", records, rows);
}

/* pack(holds, bottom, top, grid): records, rows, and misfit bits or None if all fit. */
static PyObject *pack(PyObject *module, PyObject *args) {
    hc_holds holds;
    hc_window window;
    hc_grid grid;
    if (!PyArg_ParseTuple(args, "O&ddO&", hc_to_holds, &holds, &window.bottom, &window.top,
                          hc_to_grid, &grid))
        return NULL;
    npy_intp n = (npy_intp)holds.count;
    PyObject *records = hc_new_array(NPY_FLOAT, n, HC_PACKED_FLOATS);
    PyObject *rows = records ? hc_new_array(NPY_INT64, n, -1) : NULL;
    PyObject *misfits = rows ? hc_new_array(NPY_UINT8, n, -1) : NULL;
    if (!misfits) {
        Py_XDECREF(records);
        Py_XDECREF(rows);
        return NULL;
    }
    size_t count;
    uint8_t *bits = hc_data(misfits), any = 0;
    HC_RUN(n, count = hc_pack(&holds, window, grid, hc_data(rows), hc_data(records), bits));
    for (size_t i = 0; i < count; i++)
        any |= bits[i];
    if (!any)
        Py_DECREF(misfits);
    return Py_BuildValue("NNN", hc_shrunk(records, count), hc_shrunk(rows, count),
                         any ? hc_shrunk(misfits, count) : Py_NewRef(Py_None));
}

/* split(holds, y): columns of the cuts' heights and ratios, and whether all lay on their holds. */
static PyObject *split(PyObject *module, PyObject *args) {
    hc_holds holds;
    PyObject *y;
    bool inside = false;
    if (!PyArg_ParseTuple(args, "O&O", hc_to_holds, &holds, &y))
        return NULL;
    npy_intp n = (npy_intp)holds.count;
    PyObject *heights = hc_new_column(y, n, 0, 0, &inside);
    PyObject *ratios = heights ? hc_new_array(NPY_DOUBLE, n, -1) : NULL;
    if (ratios)
        HC_RUN(n, inside = hc_ratios(&holds, hc_data(heights), hc_data(ratios)));
    return Py_BuildValue("NNN", heights, ratios, PyBool_FromLong(inside));
}

/* A copy of the structs in a tuple of Curves, which the caller frees. */
static hc_ease *copy_table(PyObject *curves) {
    hc_ease *table = calloc((size_t)Py_SIZE(curves) + 1, sizeof *table);
    for (Py_ssize_t i = 0; table && i < Py_SIZE(curves); i++) {
        if (!hc_to_ease(PyTuple_GetItem(curves, i), &table[i])) {
            free(table);
            return NULL;
        }
    }
    if (!table)
        PyErr_NoMemory();
    return table;
}

/* edges(holds, curves, y, n): both edges as one (2, n) array. */
static PyObject *edges(PyObject *module, PyObject *args) {
    hc_holds holds;
    PyObject *curves, *y;
    Py_ssize_t n;
    if (!PyArg_ParseTuple(args, "O&O!On", hc_to_holds, &holds, &PyTuple_Type, &curves, &y, &n) ||
        !hc_check_one_or_each(y, (size_t)n))
        return NULL;
    size_t slots = (size_t)Py_SIZE(curves);
    if (n < 0 || (n && (!holds.count || !slots || (size_t)n % holds.count))) {
        PyErr_SetString(PyExc_ValueError, "expected easings, and a whole number of rounds");
        return NULL;
    }
    hc_ease *table = copy_table(curves);
    PyObject *result = table ? hc_new_array(NPY_DOUBLE, 2, n) : NULL;
    if (result && n) {
        double *left = hc_data(result);
        bool each = hc_size(y) != 1;
        HC_RUN(n, hc_edges(&holds, table, slots, hc_data(y), each, (size_t)n, left, left + n));
    }
    free(table);
    return result;
}

/* trace(holds, curves, opens, tolerance, inset): the characters of SVG path data. */
static PyObject *trace(PyObject *module, PyObject *args) {
    hc_shapes shapes;
    PyObject *curves, *opens;
    double inset;
    if (!PyArg_ParseTuple(args, "O&O!Odd", hc_to_holds, &shapes.holds, &PyTuple_Type, &curves,
                          &opens, &shapes.tolerance, &inset) ||
        !hc_check_array(opens, NPY_BOOL, 1))
        return NULL;
    shapes.slots = (size_t)Py_SIZE(curves);
    if (!shapes.slots || (size_t)hc_size(opens) != shapes.holds.count)
        return PyErr_Format(PyExc_ValueError, "expected easings, and a flag for each hold");
    hc_ease *table = copy_table(curves);
    if (!table)
        return NULL;
    shapes.table = table;
    shapes.opens = hc_data(opens);
    hc_list text;
    HC_RUN(shapes.holds.count, text = hc_trace_shapes(&shapes, inset));
    free(table);
    return hc_list_to_array(text, NPY_UINT8, -1);
}

PyMethodDef hc_holds_functions[] = {
    {"trace", trace, METH_VARARGS, NULL}, {"visible", visible, METH_VARARGS, NULL},
    {"clip", clip, METH_VARARGS, NULL},   {"pack_wide", pack_wide, METH_VARARGS, NULL},
    {"pack", pack, METH_VARARGS, NULL},   {"split", split, METH_VARARGS, NULL},
    {"edges", edges, METH_VARARGS, NULL}, {0},
};
