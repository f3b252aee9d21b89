/* Extremes, roots and polylines. */
#include "binding/binding.h"

static PyObject *survey(PyObject *module, PyObject *curve) {
    hc_ease ease;
    hc_survey s;
    if (!hc_to_ease(curve, &ease))
        return NULL;
    hc_status status = hc_take_survey(&ease, &s);
    if (status != HC_OK)
        return hc_refuse(status);
    return Py_BuildValue("dddddd", s.low, s.high, s.head_jump, s.tail_jump, s.swing, s.leap);
}

static PyObject *knots(PyObject *module, PyObject *curve) {
    hc_ease ease;
    double *places;
    size_t count;
    if (!hc_to_ease(curve, &ease))
        return NULL;
    hc_status status = hc_find_knots(&ease, &places, &count);
    return status == HC_OK ? hc_take_array(places, NPY_DOUBLE, count, -1) : hc_refuse(status);
}

static PyObject *solve(PyObject *module, PyObject *args) {
    hc_ease ease;
    double y, *roots;
    size_t count;
    if (!PyArg_ParseTuple(args, "O&d", hc_to_ease, &ease, &y))
        return NULL;
    PyThreadState *state = PyEval_SaveThread();
    hc_status status = hc_solve(&ease, y, &roots, &count);
    PyEval_RestoreThread(state);
    return status == HC_OK ? hc_take_array(roots, NPY_DOUBLE, count, -1) : hc_refuse(status);
}

static PyObject *flatten(PyObject *module, PyObject *args) {
    hc_ease ease;
    double tolerance;
    hc_point *points;
    size_t count;
    if (!PyArg_ParseTuple(args, "O&d", hc_to_ease, &ease, &tolerance))
        return NULL;
    PyThreadState *state = PyEval_SaveThread();
    hc_status status = hc_flatten(&ease, tolerance, &points, &count);
    PyEval_RestoreThread(state);
    return status == HC_OK ? hc_take_array(points, NPY_DOUBLE, count, 2) : hc_refuse(status);
}

/* cubics(curve, tolerance): a row of eight numbers for each. */
static PyObject *cubics(PyObject *module, PyObject *args) {
    hc_ease ease;
    double tolerance;
    hc_segment *found;
    size_t count;
    if (!PyArg_ParseTuple(args, "O&d", hc_to_ease, &ease, &tolerance))
        return NULL;
    PyThreadState *state = PyEval_SaveThread();
    hc_status status = hc_find_cubics(&ease, tolerance, &found, &count);
    PyEval_RestoreThread(state);
    return status == HC_OK ? hc_take_array(found, NPY_DOUBLE, count, 8) : hc_refuse(status);
}

static PyObject *inverse(PyObject *module, PyObject *args) {
    hc_ease ease;
    PyObject *y;
    if (!PyArg_ParseTuple(args, "O&O", hc_to_ease, &ease, &y) || !hc_check_array(y, NPY_DOUBLE, -1))
        return NULL;
    PyObject *x = hc_new_like(y);
    if (!x)
        return NULL;
    hc_status status;
    HC_RUN(hc_size(y), status = hc_invert(&ease, hc_data(y), hc_data(x), (size_t)hc_size(y)));
    if (status == HC_OK)
        return x;
    Py_DECREF(x);
    return hc_refuse(status);
}

static PyObject *least_tolerance(PyObject *module, PyObject *curve) {
    hc_ease ease;
    return hc_to_ease(curve, &ease) ? PyFloat_FromDouble(hc_least_tolerance(&ease)) : NULL;
}

PyMethodDef hc_analysis_functions[] = {
    {"survey", survey, METH_O, NULL},
    {"knots", knots, METH_O, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"flatten", flatten, METH_VARARGS, NULL},
    {"cubics", cubics, METH_VARARGS, NULL},
    {"inverse", inverse, METH_VARARGS, NULL},
    {"least_tolerance", least_tolerance, METH_O, NULL},
    {0},
};
