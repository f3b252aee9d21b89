/* holdcurve._core: gathers the binding's parts. */
#define HC_IMPORTS_NUMPY
#include "binding/binding.h"

static PyObject *refusal;

PyObject *hc_refuse(hc_status status) {
    if (status == HC_NO_MEMORY)
        return PyErr_NoMemory();
    PyObject *arguments = Py_BuildValue("is", (int)status, hc_status_text(status));
    if (arguments)
        PyErr_SetObject(refusal, arguments);
    Py_XDECREF(arguments);
    return NULL;
}

static int add_refusal(PyObject *module) {
    refusal = PyErr_NewException("holdcurve._core.Refusal", PyExc_ValueError, NULL);
    return PyModule_AddObjectRef(module, "Refusal", refusal);
}

/* Adds a tuple of the names that a function gives, up to its first NULL. */
static int add_names(PyObject *module, const char *key, const char *(*name_at)(size_t)) {
    size_t count = 0;
    while (name_at(count))
        count++;
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *name = PyUnicode_FromString(name_at(i));
        if (!name || PyTuple_SetItem(tuple, (Py_ssize_t)i, name) < 0)
            Py_CLEAR(tuple);
    }
    int status = PyModule_AddObjectRef(module, key, tuple);
    Py_XDECREF(tuple);
    return status;
}

static int add_constants(PyObject *module) {
#define CONSTANT(name)                                                                             \
    { #name, HC_##name }
    static const struct {
        const char *name;
        long value;
    } numbers[] = {
        CONSTANT(TOO_MANY),    CONSTANT(UNKNOWN_NAME), CONSTANT(NO_SUCH_PARAMETER),
        CONSTANT(NOT_A_RATIO), CONSTANT(TOO_LARGE),    CONSTANT(GRID_STEPS),
        CONSTANT(SLOTS),       CONSTANT(OFF_GRID),     CONSTANT(CUT_INSIDE),
        CONSTANT(REVERSED),    CONSTANT(NO_SLOT),
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (PyModule_AddIntConstant(module, numbers[i].name, numbers[i].value) < 0)
            return -1;
    PyObject *grid = Py_BuildValue("dd", hc_default_grid().origin, hc_default_grid().step);
    int status = PyModule_AddObjectRef(module, "DEFAULT_GRID", grid);
    Py_XDECREF(grid);
    return status < 0 ? -1 : add_names(module, "FAMILIES", hc_family_at);
}

/* The library's own choice stands, unless HOLDCURVE_ISA names another. */
static int add_isa(PyObject *module) {
    const char *wanted = getenv("HOLDCURVE_ISA");
    if (wanted && *wanted && hc_use_isa(wanted) != HC_OK) {
        PyErr_Format(PyExc_ImportError, "HOLDCURVE_ISA is '%s', but this processor runs %s to %s",
                     wanted, hc_isa_at(0), hc_isa());
        return -1;
    }
    if (PyModule_AddStringConstant(module, "ISA", hc_isa()) < 0)
        return -1;
    return add_names(module, "ISAS", hc_isa_at);
}

static int add_functions(PyObject *module) {
    PyMethodDef *tables[] = {hc_analysis_functions, hc_column_functions, hc_ease_functions,
                             hc_holds_functions,    hc_lane_functions,   hc_loop_functions,
                             hc_pixel_functions,    hc_sus_functions,    hc_aff_functions,
                             hc_sweep_functions,    hc_track_functions,  NULL};
    for (PyMethodDef **table = tables; *table; table++)
        if (PyModule_AddFunctions(module, *table) < 0)
            return -1;
    return 0;
}

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "holdcurve._core",
                                     .m_doc = "The C core of holdcurve.", .m_size = -1};
    if (PyArray_ImportNumPyAPI() < 0 || PyUFunc_ImportUFuncAPI() < 0)
        return NULL;
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (add_isa(module) < 0 || add_refusal(module) < 0 || add_constants(module) < 0 ||
         hc_add_curve(module) < 0 || hc_add_ufuncs(module) < 0 || add_functions(module) < 0))
        Py_CLEAR(module);
    return module;
}
