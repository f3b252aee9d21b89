/* Making and cutting easings. Each function returns the fields of an hc_ease. */
#include "binding/binding.h"

static PyObject *fields(hc_status status, const hc_ease *e) {
    if (status != HC_OK)
        return hc_refuse(status);
    return Py_BuildValue("ii(dddd)dddd", e->family, e->mode, e->p[0], e->p[1], e->p[2], e->p[3],
                         e->m, e->n, e->zero, e->one);
}

/* named(name) or named(name, parameter, value). */
static PyObject *named(PyObject *module, PyObject *args) {
    const char *name, *parameter = NULL;
    double value = 0;
    hc_ease e;
    if (!PyArg_ParseTuple(args, "s|sd", &name, &parameter, &value))
        return NULL;
    return fields(parameter ? hc_ease_with(name, parameter, value, &e) : hc_ease_named(name, &e),
                  &e);
}

static PyObject *sub(PyObject *module, PyObject *args) {
    hc_ease e;
    double m, n;
    if (!PyArg_ParseTuple(args, "O&dd", hc_to_ease, &e, &m, &n))
        return NULL;
    return fields(hc_sub(&e, m, n, &e), &e);
}

static PyObject *normalize(PyObject *module, PyObject *curve) {
    hc_ease e;
    return hc_to_ease(curve, &e) ? fields(hc_normalize(&e, &e), &e) : NULL;
}

static PyObject *mirror(PyObject *module, PyObject *curve) {
    hc_ease e;
    if (!hc_to_ease(curve, &e))
        return NULL;
    e = hc_mirror(&e);
    return fields(HC_OK, &e);
}

/* names(): (name, alias, parameter) for each. */
static PyObject *names(PyObject *module, PyObject *unused) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && hc_name_at(i).name; i++) {
        hc_name row = hc_name_at(i);
        PyObject *item = Py_BuildValue("szz", row.name, row.alias, row.parameter);
        if (!item || PyList_Append(list, item) < 0)
            Py_CLEAR(list);
        Py_XDECREF(item);
    }
    return list;
}

PyMethodDef hc_ease_functions[] = {
    {"named", named, METH_VARARGS, NULL},   {"sub", sub, METH_VARARGS, NULL},
    {"normalize", normalize, METH_O, NULL}, {"mirror", mirror, METH_O, NULL},
    {"names", names, METH_NOARGS, NULL},    {0},
};
