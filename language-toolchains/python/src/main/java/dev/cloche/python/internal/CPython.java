package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Program;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;

/** CPython's C API in one instance. An object is its address. */
final class CPython {

  private static final int NONE_CONSTANT = 0;

  /** The functions of call.py that the host calls. */
  enum Entry {
    START,
    RESUME,
    CHECK,
    START_SCRIPT,
    START_CELL,
    LOAD,
    CALL,
    BATCH;

    static Entry of(Program.Mode mode) {
      return switch (mode) {
        case RUN -> START;
        case CHECK -> CHECK;
        case SCRIPT -> START_SCRIPT;
        case CELL -> START_CELL;
        case LOAD -> LOAD;
        case CALL -> CALL;
        case BATCH -> BATCH;
      };
    }

    @SuppressWarnings("EnumOrdinal") // The image is built with this very enum.
    private int address() {
      return LowMemory.ENTRIES + Integer.BYTES * ordinal();
    }
  }

  /** Reads bytes where they lie. */
  @FunctionalInterface
  interface RangeReader<T> {
    T read(int address, int length);
  }

  final Instance instance;

  CPython(Instance instance) {
    this.instance = instance;
  }

  int api(String function, long... arguments) {
    return (int) instance.call(function, arguments);
  }

  void setEntry(Entry entry, int function) {
    instance.writeInt(entry.address(), function);
  }

  /** Calls into the prelude with bytes objects. Returns 0 if it raised. */
  int call(Entry entry, String... texts) {
    int[] arguments = new int[texts.length];
    for (int i = 0; i < texts.length; i++) {
      arguments[i] = newBytes(texts[i].getBytes(UTF_8));
    }
    int result = call(instance.readInt(entry.address()), arguments);
    for (int argument : arguments) {
      api("Py_DecRef", argument);
    }
    return result;
  }

  /** Calls a function that is written in Python. Returns 0 if it raised. */
  int call(int function, int... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      instance.writeInt(LowMemory.SCRATCH + Integer.BYTES * i, arguments[i]);
    }
    return api("PyObject_Vectorcall", function, LowMemory.SCRATCH, arguments.length, 0);
  }

  int none() {
    return api("Py_GetConstant", NONE_CONSTANT);
  }

  int newBytes(byte[] bytes) {
    int object = api("PyBytes_FromStringAndSize", 0, bytes.length);
    if (object == 0) {
      throw new Trap("its heap is full");
    }
    instance.write(api("PyBytes_AsString", object), bytes);
    return object;
  }

  <T> T readBytes(int object, RangeReader<T> reader) {
    int address = api("PyBytes_AsString", object);
    if (address == 0) {
      throw new Trap("it passed the host something other than bytes");
    }
    return reader.read(address, api("PyBytes_Size", object));
  }

  double toDouble(int object) {
    return Double.longBitsToDouble(instance.call("PyFloat_AsDouble", object));
  }

  /** Copies text to the C heap. */
  int newCString(String text) {
    byte[] bytes = (text + '\0').getBytes(UTF_8);
    int address = api("malloc", bytes.length);
    instance.write(address, bytes);
    return address;
  }
}
