/* The ufuncs behind every call that is not a float or a plain array. The easing travels as scalar
 * operands after t, so pandas, xarray and Dask can pass it along. */
#include "binding/binding.h"

#include <fenv.h>

enum { EASE_OPERANDS = 9, INPUTS = 1 + EASE_OPERANDS, QUANTITIES = HC_AREA + 1 };

typedef struct {
    hc_quantity quantity;
    hc_precision precision;
} loop_kind;

static PyObject *ufuncs[QUANTITIES];

static void loop(char **args, const npy_intp *dimensions, const npy_intp *steps, void *data) {
    const loop_kind *kind = data;
    if (dimensions[0] == 0)
        return;
    double v[EASE_OPERANDS];
    for (int i = 0; i < EASE_OPERANDS; i++)
        v[i] = *(const double *)args[1 + i];
    int shape = v[0] >= 0 && v[0] < INT_MAX ? (int)v[0] : -1;
    hc_ease ease = {shape / 4, shape % 4, {v[1], v[2], v[3], v[4]}, v[5], v[6], v[7], v[8]};
    if (hc_check(&ease) == HC_OK)
        hc_evaluate(&ease, kind->quantity, kind->precision, args[0], steps[0], args[INPUTS],
                    steps[INPUTS], (size_t)dimensions[0]);
    /* Branch-free code computes results that it discards; NumPy would warn about their flags. */
    feclearexcept(FE_ALL_EXCEPT);
}

PyObject *hc_call_ufunc(hc_quantity quantity, const hc_ease *e, PyObject *args,
                        PyObject *keywords) {
    PyObject *t, *out = NULL;
    if (!PyArg_ParseTuple(args, "O|O:Ease", &t, &out))
        return NULL;
    PyObject *operands =
        Py_BuildValue(out ? "OdddddddddO" : "Oddddddddd", t, (double)(4 * e->family + e->mode),
                      e->p[0], e->p[1], e->p[2], e->p[3], e->m, e->n, e->zero, e->one, out);
    if (!operands)
        return NULL;
    PyObject *result = PyObject_Call(ufuncs[quantity], operands, keywords);
    Py_DECREF(operands);
    return result;
}

int hc_add_ufuncs(PyObject *module) {
    static const char *const names[QUANTITIES] = {"ease", "ease_slope", "ease_bend", "ease_area"};
    static PyUFuncGenericFunction loops[2] = {loop, loop};
    static loop_kind kinds[QUANTITIES][2];
    static void *data[QUANTITIES][2];
    static char types[2 * (INPUTS + 1)];
    memset(types, NPY_DOUBLE, sizeof types);
    types[0] = types[INPUTS] = NPY_FLOAT;
    for (int i = 0; i < QUANTITIES; i++) {
        kinds[i][0] = (loop_kind){(hc_quantity)i, HC_FLOAT32};
        kinds[i][1] = (loop_kind){(hc_quantity)i, HC_FLOAT64};
        data[i][0] = &kinds[i][0];
        data[i][1] = &kinds[i][1];
        ufuncs[i] = PyUFunc_FromFuncAndData(loops, data[i], types, 2, INPUTS, 1, PyUFunc_None,
                                            names[i], "Private to holdcurve.Ease.", 0);
        if (PyModule_AddObjectRef(module, names[i], ufuncs[i]) < 0)
            return -1;
    }
    return 0;
}
