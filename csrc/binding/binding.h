/* What the files of the CPython binding share. It reaches curves and holds through holdcurve.h
 * alone. It checks memory safety, and the Python layer words the errors. */
#ifndef HC_BINDING_H
#define HC_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h> /* the limited API includes neither of these */
#include <string.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL hc_array_api
#define PY_UFUNC_UNIQUE_SYMBOL hc_ufunc_api
#ifndef HC_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#define NO_IMPORT_UFUNC
#endif
#include <numpy/arrayobject.h>
#include <numpy/ufuncobject.h>

#include "holdcurve.h"

/* Runs a statement, without the GIL if it handles enough items to repay releasing it. */
#define HC_RUN(items, statement)                                                                   \
    do {                                                                                           \
        PyThreadState *state_ = (items) > 4096 ? PyEval_SaveThread() : NULL;                       \
        statement;                                                                                 \
        if (state_)                                                                                \
            PyEval_RestoreThread(state_);                                                          \
    } while (0)

/* Whether an object is an aligned C-contiguous array of this native type. Raises if not. A
 * negative `ndim` admits any. */
bool hc_check_array(PyObject *object, int type, int ndim);

static inline void *hc_data(PyObject *array) { return PyArray_DATA((PyArrayObject *)array); }

static inline npy_intp hc_dim(PyObject *array, int axis) {
    return PyArray_DIM((PyArrayObject *)array, axis);
}

static inline npy_intp hc_size(PyObject *array) { return PyArray_SIZE((PyArrayObject *)array); }

/* A new array of `rows` rows; one-dimensional if `columns` is negative. */
PyObject *hc_new_array(int type, npy_intp rows, npy_intp columns);

/* A new C-contiguous float64 array of the same shape. */
PyObject *hc_new_like(PyObject *array);

/* Keeps the first rows of a new array. The pages of the others were never touched. */
PyObject *hc_shrunk(PyObject *array, size_t rows);

/* A new array with the content of memory from malloc, which it frees. */
PyObject *hc_take_array(void *items, int type, size_t rows, npy_intp columns);

/* Raises MemoryError, or Refusal(status, text). Returns NULL. */
PyObject *hc_refuse(hc_status status);

/* An "O&" converter from a tuple of ten columns to an hc_holds; and a new such tuple. */
int hc_to_holds(PyObject *tuple, void *result);
PyObject *hc_new_holds(size_t count, hc_holds *holds);

/* An "O&" converter from (origin, step), or the capsule of a lane table, to an hc_grid. */
int hc_to_grid(PyObject *object, void *result);

/* Whether y holds one float64 for all, or n of them. Raises if not. */
bool hc_check_one_or_each(PyObject *y, size_t n);

/* A copy of one value or n as a column, and whether all lie in [low, high]. */
PyObject *hc_new_column(PyObject *from, Py_ssize_t n, double low, double high, bool *valid);

/* An "O&" converter from a Curve to its hc_ease. */
int hc_to_ease(PyObject *curve, void *result);

int hc_add_curve(PyObject *module);
int hc_add_ufuncs(PyObject *module);

/* Any quantity of whatever NumPy accepts, through a real ufunc. */
PyObject *hc_call_ufunc(hc_quantity quantity, const hc_ease *ease, PyObject *args,
                        PyObject *keywords);

extern PyMethodDef hc_analysis_functions[], hc_column_functions[], hc_ease_functions[],
    hc_holds_functions[], hc_lane_functions[], hc_loop_functions[], hc_pixel_functions[],
    hc_sus_functions[], hc_aff_functions[], hc_sweep_functions[], hc_track_functions[];

#endif
