/* Checks and makes NumPy arrays. */
#include "binding/binding.h"

bool hc_check_array(PyObject *object, int type, int ndim) {
    PyArrayObject *array = (PyArrayObject *)object;
    if (PyArray_Check(object) && PyArray_EquivTypenums(PyArray_TYPE(array), type) &&
        PyArray_ISCARRAY_RO(array) && (ndim < 0 || PyArray_NDIM(array) == ndim))
        return true;
    PyErr_SetString(PyExc_TypeError, "expected a contiguous array of another type or rank");
    return false;
}

PyObject *hc_new_array(int type, npy_intp rows, npy_intp columns) {
    npy_intp shape[2] = {rows, columns};
    return PyArray_SimpleNew(columns < 0 ? 1 : 2, shape, type);
}

PyObject *hc_new_like(PyObject *array) {
    PyArrayObject *model = (PyArrayObject *)array;
    return PyArray_SimpleNew(PyArray_NDIM(model), PyArray_DIMS(model), NPY_DOUBLE);
}

PyObject *hc_take_array(void *items, int type, size_t rows, npy_intp columns) {
    PyObject *array = hc_new_array(type, (npy_intp)rows, columns);
    if (array && rows)
        memcpy(hc_data(array), items, (size_t)PyArray_NBYTES((PyArrayObject *)array));
    free(items);
    return array;
}

PyObject *hc_shrunk(PyObject *array, size_t rows) {
    PyArrayObject *self = (PyArrayObject *)array;
    npy_intp shape[2] = {(npy_intp)rows, PyArray_NDIM(self) > 1 ? PyArray_DIM(self, 1) : 0};
    PyObject *none =
        PyArray_Resize(self, &(PyArray_Dims){shape, PyArray_NDIM(self)}, 0, NPY_CORDER);
    if (!none)
        Py_CLEAR(array);
    Py_XDECREF(none);
    return array;
}
