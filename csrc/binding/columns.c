/* Holds cross the binding as a tuple of ten columns: eight of float64, then two of int32 slots.
 * Columns never change, so the pieces of a split can share those that do not change. */
#include "binding/binding.h"

enum { ALL_COLUMNS = HC_COLUMNS + 2 };

static int type_of(int column) { return column < HC_COLUMNS ? NPY_DOUBLE : NPY_INT32; }

int hc_to_holds(PyObject *tuple, void *result) {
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

/* A column that lies within another array's memory, and keeps that array alive. */
static PyObject *column_in(PyObject *base, int column, npy_intp count) {
    char *start = (char *)hc_data(base) + column * count * (npy_intp)sizeof(double);
    PyObject *array = PyArray_SimpleNewFromData(1, &count, type_of(column), start);
    if (array && PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(base)) < 0)
        Py_CLEAR(array);
    return array;
}

/* One allocation for all columns, which the system can back with huge pages. */
PyObject *hc_new_holds(size_t count, hc_holds *holds) {
    PyObject *base = hc_new_array(NPY_DOUBLE, ALL_COLUMNS, (npy_intp)count);
    PyObject *tuple = base ? PyTuple_New(ALL_COLUMNS) : NULL;
    for (int c = 0; tuple && c < ALL_COLUMNS; c++) {
        PyObject *column = column_in(base, c, (npy_intp)count);
        if (!column || PyTuple_SetItem(tuple, c, column) < 0)
            Py_CLEAR(tuple);
    }
    Py_XDECREF(base);
    if (tuple && !hc_to_holds(tuple, holds))
        Py_CLEAR(tuple);
    return tuple;
}

bool hc_check_one_or_each(PyObject *y, size_t n) {
    if (!hc_check_array(y, NPY_DOUBLE, -1))
        return false;
    if (hc_size(y) != 1 && (size_t)hc_size(y) != n)
        PyErr_SetString(PyExc_ValueError, "expected one value for all, or one each");
    return !PyErr_Occurred();
}

PyObject *hc_new_column(PyObject *from, Py_ssize_t n, double low, double high, bool *valid) {
    PyObject *column =
        hc_check_one_or_each(from, (size_t)n) ? hc_new_array(NPY_DOUBLE, n, -1) : NULL;
    if (column) {
        bool each = hc_size(from) != 1;
        HC_RUN(n, *valid = hc_fill(hc_data(from), each, hc_data(column), (size_t)n, low, high));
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
    PyObject *result = hc_new_column(from, n, low, high, &valid);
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

PyMethodDef hc_column_functions[] = {
    {"column", column, METH_VARARGS, NULL},
    {"number", number, METH_O, NULL},
    {0},
};
