/* Evaluates a family of easings at once: a row for each value of its parameter. */
#include "binding/binding.h"

enum { T, M, N, OPERANDS, EASES_AT_A_TIME = 64 };

typedef struct {
    PyArrayObject *operands[OPERANDS];
    double *y;
    npy_intp rows, columns;
} table;

/* Any strides will do, so a broadcast operand is never copied. */
static bool parse_table(PyObject *const operands[OPERANDS], table *into) {
    for (int i = 0; i < OPERANDS; i++) {
        PyArrayObject *array = into->operands[i] = (PyArrayObject *)operands[i];
        if (!PyArray_Check(operands[i]) || PyArray_TYPE(array) != NPY_DOUBLE ||
            !PyArray_ISBEHAVED_RO(array) || PyArray_NDIM(array) != 2 ||
            !PyArray_SAMESHAPE(array, into->operands[T])) {
            PyErr_SetString(PyExc_TypeError, "expected three float64 tables of one shape");
            return false;
        }
    }
    into->rows = hc_dim(operands[T], 0);
    into->columns = hc_dim(operands[T], 1);
    return true;
}

static void evaluate_row(const table *all, npy_intp row, const hc_ease *ease) {
    hc_strided in[OPERANDS];
    for (int i = 0; i < OPERANDS; i++)
        in[i] = (hc_strided){PyArray_GETPTR2(all->operands[i], row, 0),
                             PyArray_STRIDE(all->operands[i], 1)};
    hc_piece_values(ease, in[M], in[N], in[T], all->y + row * all->columns, (size_t)all->columns);
}

static hc_status evaluate_rows(const table *all, const char *name, const char *parameter,
                               const double *values) {
    hc_ease eases[EASES_AT_A_TIME];
    for (npy_intp first = 0; first < all->rows; first += EASES_AT_A_TIME) {
        npy_intp count = all->rows - first < EASES_AT_A_TIME ? all->rows - first : EASES_AT_A_TIME;
        hc_status status = hc_eases_with(name, parameter, values + first, (size_t)count, eases);
        if (status != HC_OK)
            return status;
        for (npy_intp i = 0; i < count; i++)
            evaluate_row(all, first + i, &eases[i]);
    }
    return HC_OK;
}

/* sweep(name, parameter, values, t, m, n). */
static PyObject *sweep(PyObject *module, PyObject *args) {
    const char *name, *parameter;
    PyObject *values, *operands[OPERANDS];
    table all;
    if (!PyArg_ParseTuple(args, "ssOOOO", &name, &parameter, &values, &operands[T], &operands[M],
                          &operands[N]) ||
        !hc_check_array(values, NPY_DOUBLE, 1) || !parse_table(operands, &all))
        return NULL;
    if (hc_size(values) != all.rows)
        return PyErr_Format(PyExc_ValueError, "expected a value for each row");
    PyObject *result = hc_new_like(operands[T]);
    if (!result)
        return NULL;
    all.y = hc_data(result);
    hc_status status;
    HC_RUN(hc_size(result), status = evaluate_rows(&all, name, parameter, hc_data(values)));
    if (status == HC_OK)
        return result;
    Py_DECREF(result);
    return hc_refuse(status);
}

/* pieces(curve, t, m, n): the same, with one easing for every row. */
static PyObject *pieces(PyObject *module, PyObject *args) {
    hc_ease ease;
    PyObject *operands[OPERANDS];
    table all;
    if (!PyArg_ParseTuple(args, "O&OOO", hc_to_ease, &ease, &operands[T], &operands[M],
                          &operands[N]) ||
        !parse_table(operands, &all))
        return NULL;
    PyObject *result = hc_new_like(operands[T]);
    if (!result)
        return NULL;
    all.y = hc_data(result);
    HC_RUN(hc_size(result),
           for (npy_intp row = 0; row < all.rows; row++) evaluate_row(&all, row, &ease));
    return result;
}

PyMethodDef hc_sweep_functions[] = {
    {"sweep", sweep, METH_VARARGS, NULL},
    {"pieces", pieces, METH_VARARGS, NULL},
    {0},
};
