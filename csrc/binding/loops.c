/* Rules of charts, pictures and sound that are plain loops. */
#include "binding/lists.h"

#include "support/cells.h"
#include "support/labels.h"
#include "support/mix.h"
#include "support/runs.h"
#include "support/steps.h"
#include "support/stroke.h"

/* keep_apart(places, room): whether each label is kept. */
static PyObject *keep_apart(PyObject *module, PyObject *args) {
    PyObject *places;
    double room;
    if (!PyArg_ParseTuple(args, "Od", &places, &room) || !hc_check_array(places, NPY_DOUBLE, 1))
        return NULL;
    PyObject *kept = hc_new_array(NPY_BOOL, hc_size(places), -1);
    if (kept)
        hc_keep_apart(hc_data(places), (size_t)hc_size(places), room, hc_data(kept));
    return kept;
}

/* count_steps(runs, times): the steps by each time. A row of `runs` is an hc_run. */
static PyObject *count_steps(PyObject *module, PyObject *args) {
    PyObject *runs, *times;
    if (!PyArg_ParseTuple(args, "OO", &runs, &times) || !hc_check_array(runs, NPY_DOUBLE, 2) ||
        !hc_check_array(times, NPY_DOUBLE, 1))
        return NULL;
    size_t count = (size_t)hc_size(runs) * sizeof(double) / sizeof(hc_run);
    size_t n = (size_t)hc_size(times);
    PyObject *steps = hc_new_array(NPY_DOUBLE, (npy_intp)n, -1);
    if (steps)
        HC_RUN(count + n, hc_count_steps(hc_data(runs), count, hc_data(times), n, hc_data(steps)));
    return steps;
}

/* add_sound(block, sound, starts): both have a row of float32 for each channel. */
static PyObject *add_sound(PyObject *module, PyObject *args) {
    PyObject *block, *sound, *starts;
    if (!PyArg_ParseTuple(args, "OOO", &block, &sound, &starts) ||
        !hc_check_array(block, NPY_FLOAT, 2) || !hc_check_array(sound, NPY_FLOAT, 2) ||
        !hc_check_array(starts, NPY_INT64, 1) ||
        PyArray_FailUnlessWriteable((PyArrayObject *)block, "the block") < 0)
        return NULL;
    npy_intp size = hc_dim(block, 1), length = hc_dim(sound, 1);
    for (npy_intp row = 0; row < hc_dim(block, 0) && row < hc_dim(sound, 0); row++)
        hc_add_sound((float *)hc_data(block) + row * size, size,
                     (float *)hc_data(sound) + row * length, length, hc_data(starts),
                     (size_t)hc_size(starts));
    Py_RETURN_NONE;
}

/* touch_cells(shapes, cells): a row of `shapes` is an hc_trapezoid. */
static PyObject *touch_cells(PyObject *module, PyObject *args) {
    PyObject *shapes, *cells;
    if (!PyArg_ParseTuple(args, "OO", &shapes, &cells) || !hc_check_array(shapes, NPY_FLOAT, 2) ||
        !hc_check_array(cells, NPY_BOOL, 2) ||
        PyArray_FailUnlessWriteable((PyArrayObject *)cells, "the cells") < 0)
        return NULL;
    size_t count = (size_t)hc_size(shapes) * sizeof(float) / sizeof(hc_trapezoid);
    hc_touch_cells(hc_data(shapes), count, hc_data(cells), (size_t)hc_dim(cells, 0),
                   (size_t)hc_dim(cells, 1));
    Py_RETURN_NONE;
}

/* sweep_nib(points, tolerance): a row of `points` is an hc_nib, and one of the result an hc_swept.
 */
static PyObject *sweep_nib(PyObject *module, PyObject *args) {
    PyObject *points;
    double tolerance;
    if (!PyArg_ParseTuple(args, "Od", &points, &tolerance) ||
        !hc_check_array(points, NPY_DOUBLE, 2))
        return NULL;
    size_t count = (size_t)hc_size(points) * sizeof(double) / sizeof(hc_nib);
    hc_list pieces;
    HC_RUN(count, pieces = hc_sweep_nib(hc_data(points), count, tolerance));
    return hc_list_to_array(pieces, NPY_DOUBLE, sizeof(hc_swept) / sizeof(double));
}

/* integrate_steps(table, at): the table's rows are the points, the rates and the totals. */
static PyObject *integrate_steps(PyObject *module, PyObject *args) {
    PyObject *table, *at;
    if (!PyArg_ParseTuple(args, "OO", &table, &at) || !hc_check_array(table, NPY_DOUBLE, 2) ||
        !hc_check_array(at, NPY_DOUBLE, -1))
        return NULL;
    size_t count = (size_t)hc_size(table) / 3;
    if (!count)
        return PyErr_Format(PyExc_ValueError, "expected one step or more");
    const double *points = hc_data(table);
    hc_steps_of_rate steps = {points, points + count, points + 2 * count, count};
    PyObject *totals = hc_new_like(at);
    if (totals)
        HC_RUN(hc_size(at),
               hc_integrate_steps(steps, hc_data(at), hc_data(totals), (size_t)hc_size(at)));
    return totals;
}

PyMethodDef hc_loop_functions[] = {
    {"keep_apart", keep_apart, METH_VARARGS, NULL},
    {"count_steps", count_steps, METH_VARARGS, NULL},
    {"add_sound", add_sound, METH_VARARGS, NULL},
    {"touch_cells", touch_cells, METH_VARARGS, NULL},
    {"sweep_nib", sweep_nib, METH_VARARGS, NULL},
    {"integrate_steps", integrate_steps, METH_VARARGS, NULL},
    {0},
};
