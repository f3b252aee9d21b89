/* Pixel conversions over (height, width, 4) uint8 arrays. */
#include "binding/binding.h"

typedef struct {
    uint8_t *rgba;
    size_t width, height;
} image;

static PyObject *wrong_size(void) {
    PyErr_SetString(PyExc_ValueError, "the pixel buffers' sizes do not fit");
    return NULL;
}

static int to_image(PyObject *array, void *result) {
    if (!hc_check_array(array, NPY_UINT8, 3) || (hc_dim(array, 2) != 4 && !wrong_size()))
        return 0;
    *(image *)result = (image){hc_data(array), (size_t)hc_dim(array, 1), (size_t)hc_dim(array, 0)};
    return 1;
}

static PyObject *unpremultiply(PyObject *module, PyObject *array) {
    image im;
    if (!to_image(array, &im) || PyArray_FailUnlessWriteable((PyArrayObject *)array, "pixels") < 0)
        return NULL;
    HC_RUN(im.width * im.height, hc_kernels->pixels->unpremultiply(im.rgba, im.width * im.height));
    Py_RETURN_NONE;
}

/* to_yuv420(rgba, y, u, v): fills three (rows, stride) planes. */
static PyObject *to_yuv420(PyObject *module, PyObject *args) {
    image im;
    PyObject *arrays[3];
    hc_plane planes[3];
    if (!PyArg_ParseTuple(args, "O&OOO", to_image, &im, &arrays[0], &arrays[1], &arrays[2]))
        return NULL;
    for (int i = 0; i < 3; i++) {
        if (!hc_check_array(arrays[i], NPY_UINT8, 2) ||
            PyArray_FailUnlessWriteable((PyArrayObject *)arrays[i], "a plane") < 0)
            return NULL;
        planes[i] = (hc_plane){hc_data(arrays[i]), (size_t)hc_dim(arrays[i], 1)};
        size_t share = i ? 2 : 1, rows = (size_t)hc_dim(arrays[i], 0);
        if (im.width % 2 || im.height % 2 || rows < im.height / share ||
            planes[i].stride < im.width / share)
            return wrong_size();
    }
    HC_RUN(im.width * im.height,
           hc_kernels->pixels->to_yuv420(im.rgba, im.width, im.height, planes));
    Py_RETURN_NONE;
}

/* filter_up(rows): PNG scan lines for every row but the first, which is the row above them. */
static PyObject *filter_up(PyObject *module, PyObject *array) {
    image im;
    if (!to_image(array, &im))
        return NULL;
    if (!im.height)
        return wrong_size();
    PyObject *lines = hc_new_array(NPY_UINT8, (npy_intp)im.height - 1, 1 + 3 * (npy_intp)im.width);
    if (lines)
        HC_RUN(im.width * im.height,
               hc_kernels->pixels->filter_up(im.rgba + 4 * im.width, im.rgba, im.width,
                                             im.height - 1, hc_data(lines)));
    return lines;
}

PyMethodDef hc_pixel_functions[] = {
    {"unpremultiply", unpremultiply, METH_O, NULL},
    {"to_yuv420", to_yuv420, METH_VARARGS, NULL},
    {"filter_up", filter_up, METH_O, NULL},
    {0},
};
