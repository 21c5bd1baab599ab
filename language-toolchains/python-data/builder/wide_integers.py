"""Makes NumPy's default integer 64 bits wide, as on the machines that programs are written for.

NumPy makes it as wide as a pointer, so that here a sum would silently wrap at 2^31. Indices stay 32
bits wide, and an array of the default integer serves as indices if its values fit.
"""

ARRAY = "numpy/_core/src/multiarray"
UFUNC = "numpy/_core/src/umath"
HELPERS = '#include "cloche_indices.h"\n'

NUMPY = (
    (
        "numpy/_core/include/numpy/npy_2_compat.h",
        r"(DEFAULT_INT|VERSION \?) NPY_INTP",
        r"\1 NPY_INT64",
        2,
    ),
    ("numpy/_core/_type_aliases.py", r'("int_"|"uint"): "(u?int)p"', r'\1: "\g<2>64"', 2),
    (f"{ARRAY}/abstractdtypes.c", r"\(NPY_INTP\)", "(NPY_INT64)", 2),
    (f"{ARRAY}/abstractdtypes.c", "PyArray_IntpDType", "PyArray_DefaultIntDType", 2),
    (f"{ARRAY}/convert_datatype.c", r"\(NPY_INTP\)", "(NPY_INT64)", 1),
    (f"{ARRAY}/ctors.c", r"\(NPY_INTP\)", "(NPY_INT64)", 1),
    (f"{ARRAY}/descriptor.c", r"\(NPY_INTP\)", "(NPY_INT64)", 1),
    # Sums and products of narrower integers.
    (f"{UFUNC}/ufunc_object.c", r"(typenum = NPY_U?INT)P", r"\g<1>64", 3),
    (f"{UFUNC}/ufunc_object.c", r"(\(arr\) < sizeof)\(npy_intp\)", r"\1(npy_int64)", 1),
    # Python's integers as operands.
    (f"{UFUNC}/ufunc_object.c", r"(out_op\[i\]\) !=) NPY_LONG", r"\1 NPY_INT64", 1),
    (f"{UFUNC}/ufunc_object.c", r"( descr = \w+)\(NPY_INTP\)", r"\1(NPY_INT64)", 1),
    (
        f"{UFUNC}/ufunc_object.c",
        r"npy_intp( \*\)in = val;\s+dt = \w+)\(NPY_INTP\)",
        r"npy_int64\1(NPY_INT64)",
        1,
    ),
    # The functions of numpy.random, which keep to C's long.
    ("numpy/random/mtrand.pyx", r'np\.dtype\("long"\)', "np.dtype(int)", 1),
    (
        "numpy/random/mtrand.pyx",
        r"(astype\(|shape, dtype=|\(x, )np\.long(?=, casting|\)\s+flat|\)\))",
        r"\1np.int_",
        3,
    ),
    ("numpy/random/mtrand.pyx", r"astype\('l', casting", "astype(int, casting", 1),
    (
        "numpy/random/mtrand.pyx",
        r"(?m)^( +return (?:randoms|multin))$",
        r"\1.astype(int, copy=False)",
        4,
    ),
    # Lengths of strings and places in them, which the loops write as indices.
    (f"{UFUNC}/string_ufuncs.cpp", "NPY_DEFAULT_INT", "NPY_INTP", 5),
    (f"{UFUNC}/stringdtype_ufuncs.cpp", "NPY_DEFAULT_INT", "NPY_INTP", 2),
    (f"{UFUNC}/stringdtype_ufuncs.cpp", "PyArray_DefaultIntDType", "PyArray_IntpDType", 1),
    # Indices.
    (f"{ARRAY}/ctors.c", '#include "ctors.h"\n', r"\g<0>" + HELPERS, 1),
    (
        f"{ARRAY}/ctors.c",
        r"if \(!PyArray_CanCastArrayTo\(arr, newtype, casting\)\)",
        r"casting = cloche_casting_for(arr, newtype, casting); \g<0>",
        1,
    ),
    (f"{ARRAY}/mapping.c", '#include "mapping.h"\n', r"\g<0>" + HELPERS, 1),
    (
        f"{ARRAY}/mapping.c",
        r"else if \(PyArray_ISINTEGER\(arr\)\) \{",
        r"\g<0> if (cloche_is_wide_integer(PyArray_DESCR(arr)) && !cloche_narrows_exactly(arr)) {"
        ' PyErr_SetString(PyExc_IndexError, "an index is out of bounds");'
        " Py_DECREF(arr); goto failed_building_indices; }",
        1,
    ),
)

# Where it takes the default integer to be as wide as an index.
PANDAS = (
    (
        "pandas/core/internals/managers.py",
        r"(np\.append\(self\._blk\w+(?:\[::-1\])?, )(0|len\(self\.blocks\))",
        r"\1np.intp(\2)",
        4,
    ),
    ("pandas/core/arrays/masked.py", r"is_platform_windows\(\) or not IS64", "False", 1),
)
