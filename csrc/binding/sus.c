/* scan_sus, link_points and read_sekai. */
#include "binding/lists.h"

#include "support/sekai.h"

#define COLUMNS_OF(type, of) ((npy_intp)(sizeof(type) / sizeof(of)))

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

/* scan_sus(utf8, max_cells, max_commands, max_keys): the fields of hc_sus, with tables as arrays.
 */
static PyObject *scan_sus(PyObject *module, PyObject *args) {
    const char *text;
    Py_ssize_t size, max_cells, max_commands, max_keys;
    if (!PyArg_ParseTuple(args, "y#nnn", &text, &size, &max_cells, &max_commands, &max_keys))
        return NULL;
    if (size > INT32_MAX)
        return PyErr_Format(PyExc_OverflowError, "more than %d bytes", INT32_MAX);
    hc_sus_limits most = {(size_t)max_cells, (size_t)max_commands, (size_t)max_keys};
    hc_sus sus;
    HC_RUN(size, sus = hc_scan_sus(text, (size_t)size, most));
    npy_intp of_cell = COLUMNS_OF(hc_cell, int32_t);
    return Py_BuildValue(
        "NNNNNnnnn", hc_list_to_array(sus.cells, NPY_INT32, of_cell),
        hc_list_to_array(sus.tempo_cells, NPY_INT32, of_cell), command_list(sus.commands, text),
        hc_list_to_array(sus.group_lines, NPY_INT64, COLUMNS_OF(hc_group_line, int64_t)),
        hc_list_to_array(sus.speed_keys, NPY_DOUBLE, COLUMNS_OF(hc_speed_key, double)),
        (Py_ssize_t)sus.data_lines, (Py_ssize_t)sus.bad_line, (Py_ssize_t)sus.cell_speeds,
        (Py_ssize_t)sus.first_cell_speed);
}

static PyObject *tally_array(const hc_tally *tallies) {
    PyObject *array = hc_new_array(NPY_INT64, HC_OBJECTION_KINDS, COLUMNS_OF(hc_tally, int64_t));
    if (array)
        memcpy(hc_data(array), tallies, HC_OBJECTION_KINDS * sizeof *tallies);
    return array;
}

/* link_points(points): rows of hc_linked, and the tallies. A row of `points` is an hc_sus_point. */
static PyObject *link_points(PyObject *module, PyObject *points) {
    if (!hc_check_array(points, NPY_DOUBLE, 2))
        return NULL;
    npy_intp count = hc_size(points) / COLUMNS_OF(hc_sus_point, double);
    PyObject *linked = hc_new_array(NPY_INT64, count, COLUMNS_OF(hc_linked, int64_t));
    if (!linked)
        return NULL;
    hc_tally tallies[HC_OBJECTION_KINDS] = {{0, 0}};
    ptrdiff_t kept;
    HC_RUN(count,
           kept = hc_link_points(hc_data(points), (size_t)count, false, hc_data(linked), tallies));
    if (kept < 0) {
        Py_DECREF(linked);
        return PyErr_NoMemory();
    }
    return Py_BuildValue("NN", hc_shrunk(linked, (size_t)kept), tally_array(tallies));
}

/* A list of structs of doubles as an array with a row for each field. Frees the list. */
static PyObject *fields_of(hc_list list) {
    size_t fields = list.item_size / sizeof(double);
    PyObject *array = list.status
                          ? hc_refuse(list.status)
                          : hc_new_array(NPY_DOUBLE, (npy_intp)fields, (npy_intp)list.count);
    for (size_t field = 0; array && field < fields; field++) {
        double *column = (double *)hc_data(array) + field * list.count;
        for (size_t i = 0; i < list.count; i++)
            column[i] = ((const double *)list.items)[i * fields + field];
    }
    free(list.items);
    return array;
}

/* read_sekai(cells, bar, seconds, group, lane_offset, lanes_beside, most_bars, has_side_lanes):
 * an hc_sekai. */
static PyObject *read_sekai(PyObject *module, PyObject *args) {
    PyObject *cells, *bar, *seconds, *group;
    hc_sekai_file file;
    int has_side_lanes;
    if (!PyArg_ParseTuple(args, "OOOOdddp", &cells, &bar, &seconds, &group, &file.lane_offset,
                          &file.lanes_beside, &file.most_bars, &has_side_lanes) ||
        !hc_check_array(cells, NPY_INT32, 2) || !hc_check_array(bar, NPY_DOUBLE, 1) ||
        !hc_check_array(seconds, NPY_DOUBLE, 1) || !hc_check_array(group, NPY_INT64, 1))
        return NULL;
    npy_intp count = hc_size(cells) / COLUMNS_OF(hc_cell, int32_t);
    if (hc_size(bar) != count || hc_size(seconds) != count || hc_size(group) != count ||
        count >= INT32_MAX)
        return PyErr_Format(PyExc_ValueError, "expected a bar, a time and a group for each cell");
    file.cells = hc_data(cells), file.bar = hc_data(bar), file.seconds = hc_data(seconds);
    file.group = hc_data(group), file.count = (size_t)count, file.has_side_lanes = has_side_lanes;
    hc_sekai read;
    HC_RUN(count, read = hc_read_sekai(&file));
    if (read.ran_out_of_memory)
        read.notes.status = HC_NO_MEMORY;
    return Py_BuildValue("NNNNN", fields_of(read.notes), fields_of(read.slides),
                         fields_of(read.guides), fields_of(read.markers),
                         tally_array(read.tallies));
}

PyMethodDef hc_sus_functions[] = {
    {"scan_sus", scan_sus, METH_VARARGS, NULL},
    {"link_points", link_points, METH_O, NULL},
    {"read_sekai", read_sekai, METH_VARARGS, NULL},
    {0},
};
