/* Pixel conversions over (height, width, 4) uint8 arrays. */
#include "binding/lists.h"

#include "core/isa.h"
#include "support/png.h"

typedef struct {
    uint8_t *rgba;
    size_t width, height;
} image;

static PyObject *wrong_size(void) {
    PyErr_SetString(PyExc_ValueError, "the pixel buffers' sizes do not fit");
    return NULL;
}

static int to_image(PyObject *array, void *result) {
    if (!hc_check_array(array, NPY_UINT8, 3))
        return 0;
    if (hc_dim(array, 2) != 4) {
        wrong_size();
        return 0;
    }
    *(image *)result = (image){hc_data(array), (size_t)hc_dim(array, 1), (size_t)hc_dim(array, 0)};
    return 1;
}

static PyObject *unpremultiply(PyObject *module, PyObject *array) {
    image im;
    if (!to_image(array, &im) || PyArray_FailUnlessWriteable((PyArrayObject *)array, "pixels") < 0)
        return NULL;
    HC_RUN(im.width * im.height,
           hc_kernels()->pixels->unpremultiply(im.rgba, im.width * im.height));
    Py_RETURN_NONE;
}

/* to_yuv420(rgba, y, u, v, left=0, top=0): fills a part of three (rows, stride) planes. */
static PyObject *to_yuv420(PyObject *module, PyObject *args) {
    image im;
    PyObject *arrays[3];
    hc_plane planes[3];
    unsigned int left = 0, top = 0;
    if (!PyArg_ParseTuple(args, "O&OOO|II", to_image, &im, &arrays[0], &arrays[1], &arrays[2],
                          &left, &top))
        return NULL;
    for (int i = 0; i < 3; i++) {
        if (!hc_check_array(arrays[i], NPY_UINT8, 2) ||
            PyArray_FailUnlessWriteable((PyArrayObject *)arrays[i], "a plane") < 0)
            return NULL;
        planes[i] = (hc_plane){hc_data(arrays[i]), (size_t)hc_dim(arrays[i], 1)};
        size_t share = i ? 2 : 1, rows = (size_t)hc_dim(arrays[i], 0);
        if ((im.width | im.height | left | top) % 2 || rows < (top + im.height) / share ||
            planes[i].stride < (left + im.width) / share)
            return wrong_size();
        planes[i].data += top / share * planes[i].stride + left / share;
    }
    HC_RUN(im.width * im.height,
           hc_kernels()->pixels->to_yuv420(im.rgba, im.width, im.height, planes));
    Py_RETURN_NONE;
}

/* compress_rows(rgba, above, adler): PNG's compressed scan lines, and the new checksum. */
static PyObject *compress_rows(PyObject *module, PyObject *args) {
    image im, above;
    unsigned int checksum;
    if (!PyArg_ParseTuple(args, "O&O&I", to_image, &im, to_image, &above, &checksum))
        return NULL;
    if (above.height != 1 || above.width != im.width)
        return wrong_size();
    uint32_t adler = checksum;
    hc_list bytes;
    HC_RUN(im.width * im.height,
           bytes = hc_compress_rows(im.rgba, above.rgba, im.width, im.height, &adler));
    return Py_BuildValue("NI", hc_list_to_array(bytes, NPY_UINT8, -1), (unsigned int)adler);
}

PyMethodDef hc_pixel_functions[] = {
    {"unpremultiply", unpremultiply, METH_O, NULL},
    {"to_yuv420", to_yuv420, METH_VARARGS, NULL},
    {"compress_rows", compress_rows, METH_VARARGS, NULL},
    {0},
};
