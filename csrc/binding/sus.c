/* scan_sus. */
#include "binding/lists.h"

#include "support/sus.h"

/* A list of (line, text) pairs. Frees `commands`. */
static PyObject *command_list(hc_list commands, const char *text) {
    PyObject *spans = hc_list_to_array(commands, NPY_UINTP, 3);
    PyObject *list = spans ? PyList_New(hc_dim(spans, 0)) : NULL;
    for (Py_ssize_t i = 0; list && i < hc_dim(spans, 0); i++) {
        hc_command c = ((const hc_command *)hc_data(spans))[i];
        PyObject *pair =
            Py_BuildValue("ns#", (Py_ssize_t)c.line, text + c.start, (Py_ssize_t)(c.end - c.start));
        if (!pair || PyList_SetItem(list, i, pair) < 0)
            Py_CLEAR(list);
    }
    Py_XDECREF(spans);
    return list;
}

/* scan_sus(text, max_cells, max_commands): the fields of hc_sus, with cells as (n, 9) int32. */
static PyObject *scan_sus(PyObject *module, PyObject *args) {
    PyObject *string;
    Py_ssize_t size, max_cells, max_commands;
    if (!PyArg_ParseTuple(args, "Unn", &string, &max_cells, &max_commands))
        return NULL;
    const char *text = PyUnicode_AsUTF8AndSize(string, &size);
    if (!text)
        return NULL;
    if (size > INT32_MAX)
        return PyErr_Format(PyExc_OverflowError, "more than %d bytes", INT32_MAX);
    hc_sus sus;
    HC_RUN(size, sus = hc_scan_sus(text, (size_t)size, (size_t)max_cells, (size_t)max_commands));
    PyObject *cells = hc_list_to_array(sus.cells, NPY_INT32, sizeof(hc_cell) / sizeof(int32_t));
    if (!cells) {
        free(sus.commands.items);
        return NULL;
    }
    return Py_BuildValue("NNnnnn", cells, command_list(sus.commands, text),
                         (Py_ssize_t)sus.data_lines, (Py_ssize_t)sus.bad_line,
                         (Py_ssize_t)sus.cell_speeds, (Py_ssize_t)sus.first_cell_speed);
}

PyMethodDef hc_sus_functions[] = {{"scan_sus", scan_sus, METH_VARARGS, NULL}, {0}};
