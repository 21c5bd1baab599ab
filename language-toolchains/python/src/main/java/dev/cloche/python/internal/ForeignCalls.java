package dev.cloche.python.internal;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;

/**
 * The host's half of libffi, through which {@code ctypes} calls C functions in the guest's own
 * memory. It passes numbers and pointers.
 */
public final class ForeignCalls {
  // The fields of libffi's ffi_cif and ffi_type.
  private static final int ARGUMENT_COUNT = 4;
  private static final int ARGUMENT_TYPES = 8;
  private static final int RESULT_TYPE = 12;
  private static final int KIND = 6;

  private static final int BAD_ABI = 2;

  /** libffi's kinds of type, in the order of their codes. */
  private enum Kind {
    VOID,
    INT,
    FLOAT,
    DOUBLE,
    LONG_DOUBLE,
    UINT8,
    SINT8,
    UINT16,
    SINT16,
    UINT32,
    SINT32,
    UINT64,
    SINT64,
    STRUCT,
    POINTER
  }

  private final Instance memory;

  ForeignCalls(Instance instance) {
    memory = instance;
  }

  @Import("ffi_call_js")
  public void call(int description, int function, int result, int arguments) {
    Layout.Callee callee = memory.calleeAt(function);
    Layout.Signature signature = memory.typeOf(callee);
    long[] bits = new long[signature.parameters().length()];
    if (memory.readInt(description + ARGUMENT_COUNT) != bits.length
        || !signature.key().matches("[IJFD]*:[IJFD]?")) {
      throw unsupported("a function with other arguments than it was given");
    }
    int types = memory.readInt(description + ARGUMENT_TYPES);
    for (int i = 0; i < bits.length; i++) {
      bits[i] =
          read(kindAt(types + Integer.BYTES * i), memory.readInt(arguments + Integer.BYTES * i));
    }
    Kind returned = kindAt(description + RESULT_TYPE);
    long value = memory.call(callee, bits);
    switch (returned) {
      case VOID -> {}
      case DOUBLE, UINT64, SINT64 -> memory.writeLong(result, value);
      default -> memory.writeInt(result, (int) value);
    }
  }

  /** Importing {@code ctypes} allocates a closure, only to free it. */
  @Import("ffi_closure_alloc_js")
  public int allocateClosure(int size, int unusedCode) {
    return (int) memory.call("malloc", size);
  }

  @Import("ffi_closure_free_js")
  public void freeClosure(int closure) {
    memory.call("free", closure);
  }

  /** C cannot call back into Python, and this makes {@code ctypes} raise a RuntimeError. */
  @Import("ffi_prep_closure_loc_js")
  public int prepareClosure(int closure, int description, int function, int data, int code) {
    return BAD_ABI;
  }

  private long read(Kind kind, int address) {
    return switch (kind) {
      case UINT8 -> memory.readByte(address);
      case SINT8 -> (byte) memory.readByte(address);
      case UINT16 -> memory.view(address, Short.BYTES).getChar();
      case SINT16 -> memory.view(address, Short.BYTES).getShort();
      case DOUBLE, UINT64, SINT64 -> memory.readLong(address);
      default -> memory.readInt(address);
    };
  }

  private Kind kindAt(int typePointer) {
    int code = memory.readByte(memory.readInt(typePointer) + KIND);
    Kind kind = code < Kind.values().length ? Kind.values()[code] : Kind.STRUCT;
    if (kind == Kind.STRUCT || kind == Kind.LONG_DOUBLE) {
      throw unsupported("a function with something other than numbers and pointers");
    }
    return kind;
  }

  private static Halt unsupported(String what) {
    return new Halt(
        Outcome.stopped(
            Status.ERROR,
            GuestError.of("NotSupported", "In an isolate, ctypes cannot call " + what + ".")));
  }
}
