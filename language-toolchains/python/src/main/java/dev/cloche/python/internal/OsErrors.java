package dev.cloche.python.internal;

import dev.cloche.spi.wasm.Import;

/** Raises the {@code OSError} of a failed system call, with the numbers of error_numbers.py. */
public final class OsErrors {
  /** The function of CPython's that this takes the place of. */
  static final String REPLACED = "PyErr_SetFromErrnoWithFilenameObjects";

  private final CPython python;

  OsErrors(CPython python) {
    this.python = python;
  }

  @Import(REPLACED)
  public int raise(int type, int path, int secondPath) {
    int number =
        python.api("PyLong_FromLong", python.instance.readInt(python.api("__errno_location")));
    python.api("PyErr_Clear");
    int describe = python.instance.readInt(LowMemory.ON_OS_ERROR);
    int arguments =
        describe == 0
            ? withoutText(number)
            : python.call(describe, number, orNone(path), orNone(secondPath));
    if (arguments != 0) {
      python.api("PyErr_SetObject", type, arguments);
    }
    python.api("Py_DecRef", arguments);
    python.api("Py_DecRef", number);
    return 0;
  }

  /** Enough for the interpreter to start. */
  private int withoutText(int number) {
    python.instance.writeInt(LowMemory.SCRATCH, number);
    python.instance.writeInt(LowMemory.SCRATCH + Integer.BYTES, python.none());
    return python.api("PyTuple_Pack", 2, LowMemory.SCRATCH);
  }

  private int orNone(int object) {
    return object == 0 ? python.none() : object;
  }
}
