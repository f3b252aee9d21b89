/* Holds cross the binding as a tuple of ten columns: eight of float64, then two of int32 slots.
 * Columns never change, so the pieces of a split can share those that do not change. */
#include "binding/binding.h"

enum { ALL_COLUMNS = HC_COLUMNS + 2 };

static int type_of(int column) { return column < HC_COLUMNS ? NPY_DOUBLE : NPY_INT32; }

static int to_holds(PyObject *tuple, void *result) {
    hc_holds *holds = result;
    bool valid = PyTuple_Check(tuple) && Py_SIZE(tuple) == ALL_COLUMNS;
    for (int c = 0; valid && c < ALL_COLUMNS; c++) {
        PyObject *column = PyTuple_GetItem(tuple, c);
        if (!hc_check_array(column, type_of(c), 1))
            return 0;
        valid = !c || holds->count == (size_t)hc_dim(column, 0);
        holds->count = (size_t)hc_dim(column, 0);
        if (c < HC_COLUMNS)
            holds->column[c] = hc_data(column);
        else
            holds->slot[c - HC_COLUMNS] = hc_data(column);
    }
    if (!valid)
        PyErr_SetString(PyExc_TypeError, "expected ten columns of one length");
    return valid;
}

static PyObject *new_holds(size_t count, hc_holds *holds) {
    PyObject *tuple = PyTuple_New(ALL_COLUMNS);
    for (int c = 0; tuple && c < ALL_COLUMNS; c++) {
        PyObject *column = hc_new_array(type_of(c), (npy_intp)count, -1);
        if (!column || PyTuple_SetItem(tuple, c, column) < 0)
            Py_CLEAR(tuple);
    }
    if (tuple && !to_holds(tuple, holds))
        Py_CLEAR(tuple);
    return tuple;
}

/* Keeps the first rows of a new array. The pages of the others were never touched. */
static PyObject *shrunk(PyObject *array, size_t rows) {
    PyArrayObject *self = (PyArrayObject *)array;
    npy_intp shape[2] = {(npy_intp)rows, PyArray_NDIM(self) > 1 ? PyArray_DIM(self, 1) : 0};
    PyObject *none =
        PyArray_Resize(self, &(PyArray_Dims){shape, PyArray_NDIM(self)}, 0, NPY_CORDER);
    if (!none)
        Py_CLEAR(array);
    Py_XDECREF(none);
    return array;
}

/* Whether y holds one float64 for all, or n of them. Raises if not. */
static bool check_heights(PyObject *y, size_t n) {
    if (!hc_check_array(y, NPY_DOUBLE, -1))
        return false;
    if (hc_size(y) != 1 && (size_t)hc_size(y) != n)
        PyErr_SetString(PyExc_ValueError, "expected one value for all, or one each");
    return !PyErr_Occurred();
}

/* A copy of one value or n as a column, and whether all lie in [low, high]. */
static PyObject *new_column(PyObject *from, Py_ssize_t n, double low, double high, bool *valid) {
    PyObject *column = check_heights(from, (size_t)n) ? hc_new_array(NPY_DOUBLE, n, -1) : NULL;
    if (column) {
        bool each = hc_size(from) != 1;
        HC_RUN(n, *valid = hc_kernels->holds->fill(hc_data(from), each, hc_data(column), (size_t)n,
                                                   low, high));
    }
    return column;
}

/* column(values, n, low, high): the column, and whether it is valid. */
static PyObject *column(PyObject *module, PyObject *args) {
    PyObject *from;
    Py_ssize_t n;
    double low, high;
    bool valid = false;
    if (!PyArg_ParseTuple(args, "Ondd", &from, &n, &low, &high))
        return NULL;
    PyObject *result = new_column(from, n, low, high, &valid);
    return Py_BuildValue("NN", result, PyBool_FromLong(valid));
}

/* The number of `item` among the keys of `numbers`, which gains it if it is new. */
static long number_of(PyObject *item, PyObject *numbers) {
    PyObject *next = PyLong_FromSsize_t(PyDict_Size(numbers));
    PyObject *known = next ? PyDict_GetItemWithError(numbers, item) : NULL;
    bool failed = PyErr_Occurred() || (!known && PyDict_SetItem(numbers, item, next) < 0);
    long number = failed ? -1 : PyLong_AsLong(known ? known : next);
    Py_XDECREF(next);
    return number;
}

/* number(items): each item's number, and the distinct items in that order. */
static PyObject *number(PyObject *module, PyObject *items) {
    enum { RECENT = 251 };
    struct {
        PyObject *item;
        long number;
    } recent[RECENT] = {{0}};
    PyObject *tuple = PySequence_Tuple(items), *numbers = tuple ? PyDict_New() : NULL;
    PyObject *codes = numbers ? hc_new_array(NPY_INT32, Py_SIZE(tuple), -1) : NULL;
    for (Py_ssize_t i = 0; codes && i < Py_SIZE(tuple); i++) {
        PyObject *item = PyTuple_GetItem(tuple, i);
        size_t line = ((uintptr_t)item >> 4) % RECENT;
        if (recent[line].item != item) {
            recent[line].item = item;
            recent[line].number = number_of(item, numbers);
        }
        ((int32_t *)hc_data(codes))[i] = (int32_t)recent[line].number;
        if (recent[line].number < 0)
            Py_CLEAR(codes);
    }
    PyObject *result = codes ? Py_BuildValue("NN", codes, PyDict_Keys(numbers)) : NULL;
    Py_XDECREF(tuple);
    Py_XDECREF(numbers);
    return result;
}

/* Parses (holds, bottom, top), and returns the visible rows. */
static PyObject *visible_rows(PyObject *args, hc_holds *holds, hc_window *window) {
    if (!PyArg_ParseTuple(args, "O&dd", to_holds, holds, &window->bottom, &window->top))
        return NULL;
    PyObject *rows = hc_new_array(NPY_INT64, (npy_intp)holds->count, -1);
    if (!rows)
        return NULL;
    size_t count;
    HC_RUN(holds->count, count = hc_kernels->holds->visible(holds, *window, hc_data(rows)));
    return shrunk(rows, count);
}

static PyObject *visible(PyObject *module, PyObject *args) {
    return visible_rows(args, &(hc_holds){0}, &(hc_window){0});
}

static PyObject *clip(PyObject *module, PyObject *args) {
    hc_holds holds, pieces;
    hc_window window;
    PyObject *rows = visible_rows(args, &holds, &window);
    PyObject *result = rows ? new_holds((size_t)hc_dim(rows, 0), &pieces) : NULL;
    if (result)
        HC_RUN(pieces.count, hc_kernels->holds->clip(&holds, window, hc_data(rows), &pieces));
    Py_XDECREF(rows);
    return result;
}

/* widen(holds, bottom, top): the wide records and their rows. */
static PyObject *widen(PyObject *module, PyObject *args) {
    hc_holds holds;
    hc_window window;
    PyObject *rows = visible_rows(args, &holds, &window);
    if (!rows)
        return NULL;
    size_t n = (size_t)hc_dim(rows, 0);
    PyObject *records = hc_new_array(NPY_FLOAT, (npy_intp)n, HC_WIDE_FLOATS);
    if (records)
        HC_RUN(n, hc_kernels->holds->widen(&holds, window, hc_data(rows), n, hc_data(records)));
    return Py_BuildValue("NN", records, rows);
}

/* pack(holds, bottom, top, origin, step): records, rows, and misfit bits or None if all fit. */
static PyObject *pack(PyObject *module, PyObject *args) {
    hc_holds holds;
    hc_window window;
    hc_grid grid;
    if (!PyArg_ParseTuple(args, "O&dddd", to_holds, &holds, &window.bottom, &window.top,
                          &grid.origin, &grid.step))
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
    HC_RUN(n, count = hc_kernels->holds->pack(&holds, window, grid, hc_data(rows), hc_data(records),
                                              bits));
    for (size_t i = 0; i < count; i++)
        any |= bits[i];
    if (!any)
        Py_DECREF(misfits);
    return Py_BuildValue("NNN", shrunk(records, count), shrunk(rows, count),
                         any ? shrunk(misfits, count) : Py_NewRef(Py_None));
}

/* split(holds, y): columns of the cuts' heights and ratios, and whether all lay on their holds. */
static PyObject *split(PyObject *module, PyObject *args) {
    hc_holds holds;
    PyObject *y;
    bool inside = false;
    if (!PyArg_ParseTuple(args, "O&O", to_holds, &holds, &y))
        return NULL;
    npy_intp n = (npy_intp)holds.count;
    PyObject *heights = new_column(y, n, 0, 0, &inside);
    PyObject *ratios = heights ? hc_new_array(NPY_DOUBLE, n, -1) : NULL;
    if (ratios)
        HC_RUN(n, inside = hc_kernels->holds->split(&holds, hc_data(heights), hc_data(ratios)));
    return Py_BuildValue("NNN", heights, ratios, PyBool_FromLong(inside));
}

/* A copy of the structs in a tuple of Curves, which the caller frees. */
static hc_ease *copy_table(PyObject *curves) {
    hc_ease *table = calloc((size_t)Py_SIZE(curves) + 1, sizeof *table);
    for (Py_ssize_t i = 0; table && i < Py_SIZE(curves); i++) {
        const hc_ease *ease = hc_ease_of(PyTuple_GetItem(curves, i));
        if (!ease) {
            free(table);
            return NULL;
        }
        table[i] = *ease;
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
    if (!PyArg_ParseTuple(args, "O&O!On", to_holds, &holds, &PyTuple_Type, &curves, &y, &n) ||
        !check_heights(y, (size_t)n))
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
        HC_RUN(n, hc_kernels->holds->edges(&holds, table, slots, hc_data(y), each, (size_t)n, left,
                                           left + n));
    }
    free(table);
    return result;
}

PyMethodDef hc_holds_functions[] = {
    {"column", column, METH_VARARGS, NULL},
    {"number", number, METH_O, NULL},
    {"visible", visible, METH_VARARGS, NULL},
    {"clip", clip, METH_VARARGS, NULL},
    {"widen", widen, METH_VARARGS, NULL},
    {"pack", pack, METH_VARARGS, NULL},
    {"split", split, METH_VARARGS, NULL},
    {"edges", edges, METH_VARARGS, NULL},
    {0},
};
