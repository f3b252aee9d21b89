/* Rules of charts and pictures that are plain loops. */
#include "binding/binding.h"

#include "support/labels.h"
#include "support/runs.h"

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

PyMethodDef hc_loop_functions[] = {
    {"keep_apart", keep_apart, METH_VARARGS, NULL},
    {"count_steps", count_steps, METH_VARARGS, NULL},
    {0},
};
