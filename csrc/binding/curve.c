/* Curve, the callable base of holdcurve.Ease. Floats and plain arrays go straight to a kernel. */
#include "binding/binding.h"

typedef struct {
    PyObject ob_base;
    hc_ease ease;
} Curve;

static PyTypeObject *curve_type;

int hc_to_ease(PyObject *curve, void *result) {
    if (!PyObject_TypeCheck(curve, curve_type)) {
        PyErr_SetString(PyExc_TypeError, "expected an Ease");
        return 0;
    }
    *(hc_ease *)result = ((Curve *)curve)->ease;
    return 1;
}

static PyObject *curve_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    hc_ease e;
    if (!PyArg_ParseTuple(args, "ii(dddd)dddd:Curve", &e.family, &e.mode, &e.p[0], &e.p[1], &e.p[2],
                          &e.p[3], &e.m, &e.n, &e.zero, &e.one))
        return NULL;
    if (hc_check(&e) != HC_OK) {
        PyErr_SetString(PyExc_ValueError, "these are not the fields of an easing");
        return NULL;
    }
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self)
        ((Curve *)self)->ease = e;
    return self;
}

/* The stride that walks a whole native float array in order, or 0 if it needs the ufunc. */
static npy_intp plain_stride(PyObject *object) {
    PyArrayObject *array = (PyArrayObject *)object;
    if (!PyArray_CheckExact(object) || !PyArray_NDIM(array) || !PyArray_ISBEHAVED_RO(array) ||
        (PyArray_TYPE(array) != NPY_DOUBLE && PyArray_TYPE(array) != NPY_FLOAT))
        return 0;
    if (PyArray_IS_C_CONTIGUOUS(array))
        return PyArray_ITEMSIZE(array);
    return PyArray_NDIM(array) == 1 ? PyArray_STRIDE(array, 0) : 0;
}

/* Whether `out` can take the result for t directly: its twin, and either t itself or apart. */
static bool is_plain_out(PyObject *t, PyObject *out) {
    PyArrayObject *from = (PyArrayObject *)t, *to = (PyArrayObject *)out;
    if (plain_stride(out) <= 0 || plain_stride(t) <= 0 || !PyArray_ISWRITEABLE(to) ||
        PyArray_TYPE(from) != PyArray_TYPE(to) || !PyArray_SAMESHAPE(from, to))
        return false;
    uintptr_t a = (uintptr_t)hc_data(t), b = (uintptr_t)hc_data(out);
    return t == out || a + (uintptr_t)(hc_size(t) * plain_stride(t)) <= b ||
           b + (uintptr_t)(hc_size(t) * plain_stride(out)) <= a;
}

static PyObject *sweep(hc_quantity quantity, const hc_ease *ease, PyObject *t, PyObject *out) {
    PyArrayObject *array = (PyArrayObject *)t;
    int type = PyArray_TYPE(array);
    out = out ? Py_NewRef(out) : PyArray_SimpleNew(PyArray_NDIM(array), PyArray_DIMS(array), type);
    if (!out)
        return NULL;
    size_t n = (size_t)hc_size(t);
    npy_intp t_stride = plain_stride(t), out_stride = plain_stride(out);
    hc_precision precision = type == NPY_FLOAT ? HC_FLOAT32 : HC_FLOAT64;
    const void *from = hc_data(t);
    void *to = hc_data(out);
    HC_RUN(n, hc_evaluate(ease, quantity, precision, from, t_stride, to, out_stride, n));
    return out;
}

static inline PyObject *evaluate(hc_quantity quantity, PyObject *self, PyObject *args,
                                 PyObject *keywords) {
    const hc_ease *ease = &((Curve *)self)->ease;
    if (Py_SIZE(args) != 1)
        return hc_call_ufunc(quantity, ease, args, keywords);

    PyObject *t = PyTuple_GetItem(args, 0);
    if (!keywords || !PyDict_Size(keywords)) {
        if (PyFloat_CheckExact(t) || PyLong_CheckExact(t) || Py_IS_TYPE(t, &PyDoubleArrType_Type)) {
            double x = PyFloat_AsDouble(t);
            if (x == -1 && PyErr_Occurred())
                return NULL;
            return PyFloat_FromDouble(quantity == HC_VALUE ? hc_value(ease, x)
                                                           : hc_quantity_at(ease, quantity, x));
        }
        if (plain_stride(t))
            return sweep(quantity, ease, t, NULL);
    } else if (PyDict_Size(keywords) == 1) {
        PyObject *out = PyDict_GetItemString(keywords, "out");
        if (out && is_plain_out(t, out))
            return sweep(quantity, ease, t, out);
    }
    return hc_call_ufunc(quantity, ease, args, keywords);
}

static PyObject *curve_call(PyObject *self, PyObject *args, PyObject *keywords) {
    return evaluate(HC_VALUE, self, args, keywords);
}

static PyObject *derivative_of(PyObject *order, PyObject *self, PyObject *args,
                               PyObject *keywords) {
    Py_ssize_t number = PyIndex_Check(order) ? PyNumber_AsSsize_t(order, NULL) : 0;
    if (number != 1 && number != 2)
        return PyErr_Format(PyExc_ValueError, "order must be 1 or 2, not %R", order);
    return evaluate(number == 1 ? HC_SLOPE : HC_BEND, self, args, keywords);
}

/* The order is a keyword, or a number in the place of `out`. */
static PyObject *curve_derivative(PyObject *self, PyObject *args, PyObject *keywords) {
    PyObject *order = keywords ? PyDict_GetItemString(keywords, "order") : NULL, *result = NULL;
    if (order) {
        PyObject *others = PyDict_Copy(keywords);
        if (others && PyDict_DelItemString(others, "order") == 0)
            result = derivative_of(order, self, args, others);
        Py_XDECREF(others);
    } else if (Py_SIZE(args) == 2 && PyLong_Check(order = PyTuple_GetItem(args, 1))) {
        PyObject *first = PyTuple_GetSlice(args, 0, 1);
        result = first ? derivative_of(order, self, first, keywords) : NULL;
        Py_XDECREF(first);
    } else {
        result = evaluate(HC_SLOPE, self, args, keywords);
    }
    return result;
}

static PyObject *curve_integral(PyObject *self, PyObject *args, PyObject *keywords) {
    return evaluate(HC_AREA, self, args, keywords);
}

static PyMethodDef methods[] = {
    {"derivative", (PyCFunction)(void (*)(void))curve_derivative, METH_VARARGS | METH_KEYWORDS,
     "derivative($self, t, /, out=None, *, order=1, **ufunc_options)\n--\n\n"
     "The analytic first or second derivative at t, for a float or an array.\n\n"
     "It is 0 outside [0, 1] and infinite at a vertical tangent. At a jump it is the slope beside\n"
     "the jump, and at a corner of bounce the slope of one of the two hops.\n\n"
     ">>> hc.ease('in_cubic').derivative(0.5)\n0.75\n"},
    {"integral", (PyCFunction)(void (*)(void))curve_integral, METH_VARARGS | METH_KEYWORDS,
     "integral($self, t, /, out=None, **ufunc_options)\n--\n\n"
     "The area under the curve from 0 to t, for a float or an array.\n\n"
     "Outside [0, 1] the curve stays at its end's value, and the area goes on accordingly.\n\n"
     ">>> hc.ease('in_cubic').integral(1.0)\n0.25\n"},
    {0},
};

int hc_add_curve(PyObject *module) {
    static PyType_Slot slots[] = {
        {Py_tp_new, (void *)curve_new},
        {Py_tp_call, (void *)curve_call},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"holdcurve._core.Curve", sizeof(Curve), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    curve_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return curve_type ? PyModule_AddType(module, curve_type) : -1;
}
