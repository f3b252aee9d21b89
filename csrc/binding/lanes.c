/* Lane tables, which Python holds as capsules. */
#include "binding/binding.h"

static const char NAME[] = "holdcurve.hc_lane_table";

static void free_table(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, NAME)); }

int hc_to_grid(PyObject *object, void *result) {
    hc_grid *grid = result;
    *grid = (hc_grid){0};
    if (PyTuple_Check(object))
        return PyArg_ParseTuple(object, "dd", &grid->origin, &grid->step);
    grid->table = PyCapsule_GetPointer(object, NAME);
    return grid->table != NULL;
}

static PyObject *lane_table(PyObject *module, PyObject *lanes) {
    if (!hc_check_array(lanes, NPY_DOUBLE, 1))
        return NULL;
    hc_lane_table *table = malloc(sizeof *table);
    hc_status status =
        table ? hc_make_lane_table(hc_data(lanes), (size_t)hc_size(lanes), table) : HC_NO_MEMORY;
    PyObject *capsule =
        status == HC_OK ? PyCapsule_New(table, NAME, free_table) : hc_refuse(status);
    if (!capsule)
        free(table);
    return capsule;
}

/* list_lanes(holds): their distinct lanes in order, or None if no table can hold them. */
static PyObject *list_lanes(PyObject *module, PyObject *columns) {
    hc_holds holds;
    if (!hc_to_holds(columns, &holds))
        return NULL;
    PyObject *lanes = hc_new_array(NPY_DOUBLE, HC_GRID_STEPS, -1);
    if (!lanes)
        return NULL;
    size_t count;
    hc_status status;
    HC_RUN(holds.count, status = hc_list_lanes(&holds, hc_data(lanes), &count));
    if (status == HC_OK)
        return hc_shrunk(lanes, count);
    Py_DECREF(lanes);
    Py_RETURN_NONE;
}

PyMethodDef hc_lane_functions[] = {
    {"lane_table", lane_table, METH_O, NULL},
    {"list_lanes", list_lanes, METH_O, NULL},
    {0},
};
