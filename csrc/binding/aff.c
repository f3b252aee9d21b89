/* scan_aff and link_arcs. */
#include "binding/lists.h"

#include "support/aff.h"

enum { MOST_WORDS = 63 };

/* scan_aff(text, line, words, most): the fields of hc_aff, with statements as rows of bytes. */
static PyObject *scan_aff(PyObject *module, PyObject *args) {
    const char *text, *words[MOST_WORDS + 1] = {0};
    Py_ssize_t size, most;
    int line;
    PyObject *known;
    if (!PyArg_ParseTuple(args, "y#iO!n", &text, &size, &line, &PyTuple_Type, &known, &most))
        return NULL;
    if (size > INT32_MAX / 2 || line > INT32_MAX / 2 || Py_SIZE(known) > MOST_WORDS)
        return PyErr_Format(PyExc_OverflowError, "too much text, or too many words");
    for (Py_ssize_t i = 0; i < Py_SIZE(known); i++) {
        words[i] = PyUnicode_AsUTF8AndSize(PyTuple_GetItem(known, i), NULL);
        if (!words[i])
            return NULL;
    }
    hc_aff aff;
    HC_RUN(size, aff = hc_scan_aff(text, (size_t)size, line, words, (size_t)most));
    PyObject *rows = hc_list_to_array(aff.statements, NPY_UINT8, sizeof(hc_statement));
    return Py_BuildValue("Nii", rows, (int)aff.fault, (int)aff.line);
}

static bool is_place(double place, size_t stop) { return place >= 0 && place < (double)stop; }

/* link_arcs(arcs): whether each is linked, and the one that follows it. A row is an hc_arc. */
static PyObject *link_arcs(PyObject *module, PyObject *array) {
    if (!hc_check_array(array, NPY_DOUBLE, 2))
        return NULL;
    const hc_arc *arcs = hc_data(array);
    size_t count = (size_t)hc_size(array) * sizeof(double) / sizeof(hc_arc);
    for (const hc_arc *a = arcs; a < arcs + count; a++)
        if (!is_place(a->first, count + 1) || !is_place(a->stop, count + 1) ||
            !is_place(a->by_end, count))
            return PyErr_Format(PyExc_ValueError, "an arc names a row that is not there");
    PyObject *is_linked = hc_new_array(NPY_BOOL, (npy_intp)count, -1);
    PyObject *following = is_linked ? hc_new_array(NPY_INT64, (npy_intp)count, -1) : NULL;
    if (following)
        HC_RUN(count, hc_link_arcs(arcs, count, hc_data(is_linked), hc_data(following)));
    return Py_BuildValue("NN", is_linked, following);
}

PyMethodDef hc_aff_functions[] = {
    {"scan_aff", scan_aff, METH_VARARGS, NULL},
    {"link_arcs", link_arcs, METH_O, NULL},
    {0},
};
