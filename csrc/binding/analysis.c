/* survey, solve and flatten. */
#include "binding/binding.h"

#include "core/analysis.h"

static PyObject *survey(PyObject *module, PyObject *curve) {
    const hc_ease *ease = hc_ease_of(curve);
    hc_survey s;
    if (!ease)
        return NULL;
    if (hc_take_survey(ease, &s) != HC_OK)
        return PyErr_NoMemory();
    return Py_BuildValue("dddddd", s.low, s.high, s.head_jump, s.tail_jump, s.swing, s.leap);
}

static PyObject *list_of(hc_list (*job)(const hc_ease *, double), npy_intp columns,
                         PyObject *args) {
    PyObject *curve;
    double number;
    if (!PyArg_ParseTuple(args, "Od", &curve, &number))
        return NULL;
    const hc_ease *ease = hc_ease_of(curve);
    if (!ease)
        return NULL;
    PyThreadState *state = PyEval_SaveThread();
    hc_list list = job(ease, number);
    PyEval_RestoreThread(state);
    return hc_list_to_array(list, NPY_DOUBLE, columns);
}

static PyObject *solve(PyObject *module, PyObject *args) { return list_of(hc_solve, -1, args); }
static PyObject *flatten(PyObject *module, PyObject *args) { return list_of(hc_flatten, 2, args); }

PyMethodDef hc_analysis_functions[] = {
    {"survey", survey, METH_O, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"flatten", flatten, METH_VARARGS, NULL},
    {0},
};
