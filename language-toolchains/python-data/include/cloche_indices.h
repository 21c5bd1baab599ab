// NumPy's default integer is 64 bits wide in this build, and its indices are 32.
#include <string.h>

static inline int cloche_is_wide_integer(PyArray_Descr *type) {
    return type->type_num == NPY_INT64 && PyDataType_ISNOTSWAPPED(type);
}

static inline int cloche_fits_index(const char *item) {
    npy_int64 value;
    memcpy(&value, item, sizeof value);
    return value == (npy_intp)value;
}

// Whether an array of the default integer loses nothing as an array of indices.
static inline int cloche_narrows_exactly(PyArrayObject *array) {
    npy_intp size = PyArray_SIZE(array), seen = 0;
    if (PyArray_ISONESEGMENT(array)) {
        while (seen < size && cloche_fits_index(PyArray_BYTES(array) + sizeof(npy_int64) * seen)) {
            seen++;
        }
        return seen == size;
    }
    PyArrayIterObject *items = (PyArrayIterObject *)PyArray_IterNew((PyObject *)array);
    if (items == NULL) {
        return 0;
    }
    for (; seen < size && cloche_fits_index(items->dataptr); seen++) {
        PyArray_ITER_NEXT(items);
    }
    Py_DECREF(items);
    return seen == size;
}

// Such an array may become indices if it loses nothing, and otherwise only by an explicit cast.
static inline NPY_CASTING cloche_casting_for(PyArrayObject *array, PyArray_Descr *target,
                                             NPY_CASTING asked) {
    if (asked == NPY_UNSAFE_CASTING || target->kind != 'i' || target->elsize != sizeof(npy_intp) ||
        !cloche_is_wide_integer(PyArray_DESCR(array))) {
        return asked;
    }
    return cloche_narrows_exactly(array) ? NPY_UNSAFE_CASTING : NPY_SAFE_CASTING;
}
