/* holdcurve._core: chooses the instruction set and gathers the binding's parts. */
#define HC_IMPORTS_NUMPY
#include "binding/binding.h"

#include "core/analysis.h"

static int add_names(PyObject *module, const char *key, const char *const *names, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *name = PyUnicode_FromString(names[i]);
        if (!name || PyTuple_SetItem(tuple, (Py_ssize_t)i, name) < 0)
            Py_CLEAR(tuple);
    }
    int status = PyModule_AddObjectRef(module, key, tuple);
    Py_XDECREF(tuple);
    return status;
}

static int add_numbers(PyObject *module) {
    static const struct {
        const char *name;
        long value;
    } numbers[] = {
        {"MAX_ANALYSIS_POINTS", HC_MAX_POINTS},
        {"GRID_STEPS", HC_GRID_STEPS},
        {"SLOTS", HC_SLOTS},
        {"OFF_GRID", HC_OFF_GRID},
        {"CUT_INSIDE", HC_CUT_INSIDE},
        {"REVERSED", HC_REVERSED},
        {"NO_SLOT", HC_NO_SLOT},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (PyModule_AddIntConstant(module, numbers[i].name, numbers[i].value) < 0)
            return -1;
    return 0;
}

/* The fastest instruction set, or the one that HOLDCURVE_ISA names. */
static int choose_isa(PyObject *module) {
    const hc_isa *isas;
    const char *names[4], *wanted = getenv("HOLDCURVE_ISA");
    size_t count = hc_supported_isas(&isas);
    bool forced = wanted && *wanted;
    for (size_t i = 0; i < count; i++) {
        names[i] = isas[i].name;
        if (!forced || strcmp(wanted, names[i]) == 0)
            hc_kernels = &isas[i];
    }
    if (forced && strcmp(wanted, hc_kernels->name) != 0) {
        PyErr_Format(PyExc_ImportError, "HOLDCURVE_ISA is '%s', but this processor runs %s to %s",
                     wanted, isas[0].name, isas[count - 1].name);
        return -1;
    }
    if (PyModule_AddStringConstant(module, "ISA", hc_kernels->name) < 0)
        return -1;
    return add_names(module, "ISAS", names, count);
}

PyMODINIT_FUNC PyInit__core(void) {
    static const char *const families[] = {
#define FAMILY(constant, name) #name,
#include "families.def"
#undef FAMILY
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "holdcurve._core",
                                     .m_doc = "The C core of holdcurve.", .m_size = -1};
    if (PyArray_ImportNumPyAPI() < 0 || PyUFunc_ImportUFuncAPI() < 0)
        return NULL;
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (choose_isa(module) < 0 || hc_add_curve(module) < 0 || hc_add_ufuncs(module) < 0 ||
         add_names(module, "FAMILIES", families, HC_FAMILY_COUNT) < 0 || add_numbers(module) < 0 ||
         PyModule_AddFunctions(module, hc_analysis_functions) < 0 ||
         PyModule_AddFunctions(module, hc_column_functions) < 0 ||
         PyModule_AddFunctions(module, hc_holds_functions) < 0 ||
         PyModule_AddFunctions(module, hc_pixel_functions) < 0 ||
         PyModule_AddFunctions(module, hc_sus_functions) < 0))
        Py_CLEAR(module);
    return module;
}
