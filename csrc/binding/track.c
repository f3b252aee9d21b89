/* Keyframe tracks, which Python holds as capsules. */
#include "binding/binding.h"

static const char NAME[] = "holdcurve.hc_track";

enum { START, END, FROM, TO, SPAN_COLUMNS };

static void free_track(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, NAME)); }

/* One allocation: the track, its spans, its times and its values. */
static hc_track *new_track(PyObject *times, PyObject *values) {
    size_t keys = (size_t)hc_size(times);
    hc_track *track = malloc(sizeof *track + keys * (sizeof(hc_span) + 2 * sizeof(double)));
    if (!track)
        return (hc_track *)PyErr_NoMemory();
    hc_span *spans = (hc_span *)(track + 1);
    double *numbers = (double *)(spans + keys);
    memcpy(numbers, hc_data(times), keys * sizeof(double));
    memcpy(numbers + keys, hc_data(values), keys * sizeof(double));
    *track = (hc_track){keys, numbers, numbers + keys, spans};
    return track;
}

static bool fill_spans(hc_track *track, const double *rows, const int32_t *slots,
                       PyObject *curves) {
    for (size_t i = 0; i + 1 < track->keys; i++, rows += SPAN_COLUMNS) {
        hc_span *span = &track->spans[i];
        *span =
            (hc_span){.start = rows[START], .end = rows[END], .from = rows[FROM], .to = rows[TO]};
        PyObject *curve = PyTuple_GetItem(curves, slots[i]);
        if (!curve || !hc_to_ease(curve, &span->ease))
            return false;
    }
    return true;
}

/* track(times, values, spans, slots, curves). A row of `spans` is a start, an end, from and to. */
static PyObject *make_track(PyObject *module, PyObject *args) {
    PyObject *times, *values, *spans, *slots, *curves;
    if (!PyArg_ParseTuple(args, "OOOOO!", &times, &values, &spans, &slots, &PyTuple_Type,
                          &curves) ||
        !hc_check_array(times, NPY_DOUBLE, 1) || !hc_check_array(values, NPY_DOUBLE, 1) ||
        !hc_check_array(spans, NPY_DOUBLE, 2) || !hc_check_array(slots, NPY_INT32, 1))
        return NULL;
    npy_intp keys = hc_size(times);
    if (hc_size(values) != keys || hc_size(slots) != keys - 1 ||
        hc_size(spans) != SPAN_COLUMNS * (keys - 1))
        return PyErr_Format(PyExc_ValueError, "expected one span fewer than keys");
    hc_track *track = new_track(times, values);
    PyObject *capsule = NULL;
    if (track && fill_spans(track, hc_data(spans), hc_data(slots), curves)) {
        hc_measure_track(track);
        capsule = PyCapsule_New(track, NAME, free_track);
    }
    if (!capsule)
        free(track);
    return capsule;
}

/* on_track(track, quantity, t), for a float or a float64 array. */
static PyObject *on_track(PyObject *module, PyObject *args) {
    PyObject *capsule, *t;
    int quantity;
    if (!PyArg_ParseTuple(args, "OiO", &capsule, &quantity, &t))
        return NULL;
    const hc_track *track = PyCapsule_GetPointer(capsule, NAME);
    if (!track)
        return NULL;
    if (quantity < HC_VALUE || quantity > HC_AREA)
        return PyErr_Format(PyExc_ValueError, "expected a quantity");
    if (PyFloat_Check(t)) {
        double time = PyFloat_AsDouble(t), result;
        hc_track_evaluate(track, (hc_quantity)quantity, &time, &result, 1);
        return PyFloat_FromDouble(result);
    }
    PyObject *y = hc_check_array(t, NPY_DOUBLE, -1) ? hc_new_like(t) : NULL;
    if (y)
        HC_RUN(hc_size(t), hc_track_evaluate(track, (hc_quantity)quantity, hc_data(t), hc_data(y),
                                             (size_t)hc_size(t)));
    return y;
}

PyMethodDef hc_track_functions[] = {
    {"track", make_track, METH_VARARGS, NULL},
    {"on_track", on_track, METH_VARARGS, NULL},
    {0},
};
