package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.MemoryOps;
import dev.cloche.spi.wasm.Trap;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.function.Consumer;

/**
 * QuickJS's C API in one instance. A value is the 64 bits that QuickJS uses: a tag in the high
 * half. As in C, a value that a method returns is the caller's to {@link #free}.
 */
final class QuickJs {
  static final long UNDEFINED = 3L << 32;
  static final long TRUE = 1L << 32 | 1;
  static final long FALSE = 1L << 32;

  static final long EXCEPTION = 6L << 32;
  static final int COMPILE_ONLY = 1 << 5;

  private static final int BYTECODE = 1;
  private static final int WITHOUT_SOURCE = 1 << 4;
  private static final int STRING_TAG = -7;
  private static final int STRING_ROPE_TAG = -6;

  /**
   * The anchor is a block that the context points to: room for C's out-parameters, then entries.
   */
  private static final int OUT_BYTES = 16;

  /** A JavaScript exception is pending in the context. */
  static final class PendingException extends RuntimeException {
    PendingException() {
      super(null, null, false, false);
    }
  }

  /** Reads bytes where they lie. */
  @FunctionalInterface
  interface RangeReader<T> {
    T read(int address, int length);
  }

  final Instance instance;
  private final int context;
  private final int anchor;

  QuickJs(Instance instance) {
    this.instance = instance;
    context = (int) instance.call("cloche_context");
    anchor = (int) instance.call("JS_GetContextOpaque", context);
  }

  /** Starts the interpreter in a new instance, and returns an object for the host's functions. */
  static long initialize(Instance instance, int stackBytes) {
    instance.call("_initialize");
    long functions = instance.call("cloche_start", stackBytes);
    long anchor = instance.call("malloc", OUT_BYTES + Long.BYTES * (long) Entry.values().length);
    instance.call("JS_SetContextOpaque", instance.call("cloche_context"), anchor);
    return functions;
  }

  /** Calls a C function whose first parameter is the context. */
  long api(String function, long... arguments) {
    long[] all = new long[arguments.length + 1];
    all[0] = context;
    System.arraycopy(arguments, 0, all, 1, arguments.length);
    return instance.call(function, all);
  }

  /** As {@link #api}, for one that returns a value. */
  long valueFrom(String function, long... arguments) {
    return checked(api(function, arguments));
  }

  void setEntry(Entry entry, long function) {
    instance.writeLong(addressOf(entry), function);
  }

  /** Calls into the prelude, and frees the arguments. */
  long call(Entry entry, long... arguments) {
    int vector = allocate(Long.BYTES * (arguments.length + 1));
    for (int i = 0; i < arguments.length; i++) {
      instance.writeLong(vector + Long.BYTES * i, arguments[i]);
    }
    long result =
        api("JS_Call", instance.readLong(addressOf(entry)), UNDEFINED, arguments.length, vector);
    for (long argument : arguments) {
      free(argument);
    }
    deallocate(vector);
    return checked(result);
  }

  long evaluate(long source, String fileName, int flags) {
    int name = copyIn(fileName.getBytes(UTF_8));
    return deallocateAfter(
        name, readText(source, (address, length) -> api("JS_Eval", address, length, name, flags)));
  }

  /** Compiles a script to bytecode that has no source in it. */
  byte[] compileToBytecode(long source, String fileName) {
    long script = evaluate(source, fileName, COMPILE_ONLY);
    int address = (int) api("JS_WriteObject", anchor, script, BYTECODE | WITHOUT_SOURCE);
    return instance.read(address, instance.readInt(anchor));
  }

  /** Runs what {@link #compileToBytecode} made. */
  long evaluateBytecode(byte[] bytecode) {
    int address = copyIn(bytecode);
    long script =
        deallocateAfter(address, api("JS_ReadObject", address, bytecode.length, BYTECODE));
    return valueFrom("JS_EvalFunction", script);
  }

  /** Runs promise jobs until none is left or one throws. */
  void runJobs() {
    checked(instance.call("cloche_run_jobs"));
  }

  /** Collects now, before a snapshot, and puts the next collection off. */
  void collectGarbage() {
    instance.call("cloche_collect_garbage");
  }

  void free(long value) {
    // Only values with a negative tag are counted.
    if (value < 0) {
      api("JS_FreeValue", value);
    }
  }

  long newString(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    int address = copyIn(bytes);
    return deallocateAfter(address, api("JS_NewStringLen", address, bytes.length));
  }

  /** Makes a string of at most {@code maxLength} units, which {@code filler} writes. */
  long newStringFromUtf16(int maxLength, Consumer<CharBuffer> filler) {
    int bytes = (int) Math.min(2L * maxLength, Integer.MAX_VALUE);
    int address = allocate(bytes);
    CharBuffer text = instance.writableView(address, bytes).asCharBuffer();
    filler.accept(text);
    return deallocateAfter(address, api("JS_NewStringUTF16", address, text.position()));
  }

  /**
   * Makes an array in place, so that the host allocates nothing for a length that a guest chose.
   */
  long newUint8Array(int length, Consumer<ByteBuffer> filler) {
    int address = allocate(length);
    filler.accept(instance.writableView(address, length));
    return deallocateAfter(address, api("JS_NewUint8ArrayCopy", address, length));
  }

  /** Moves a string to the C heap, and writes its length at {@code lengthOut} unless that is 0. */
  int toCString(long string, int lengthOut) {
    int copy =
        readText(
            string,
            (address, length) -> {
              if (lengthOut != 0) {
                instance.writeInt(lengthOut, length);
              }
              int target = allocate(length + 1);
              MemoryOps.memoryCopy(target, address, length + 1, instance);
              return target;
            });
    free(string);
    return copy;
  }

  long newNumber(double number) {
    return api("JS_NewNumber", Double.doubleToRawLongBits(number));
  }

  double toNumber(long value) {
    if ((int) api("JS_ToFloat64", anchor, value) < 0) {
      throw new PendingException();
    }
    return Double.longBitsToDouble(instance.readLong(anchor));
  }

  String toText(long value) {
    return readText(value, instance::readString);
  }

  static boolean isString(long value) {
    return value >> 32 == STRING_TAG || value >> 32 == STRING_ROPE_TAG;
  }

  /** Reads any value as a string in UTF-8, where a lone surrogate takes three bytes. */
  <T> T readText(long value, RangeReader<T> reader) {
    int address = (int) api("JS_ToCStringLen2", anchor, value, 0);
    if (address == 0) {
      throw new PendingException();
    }
    T result = reader.read(address, instance.readInt(anchor));
    api("JS_FreeCString", address);
    return result;
  }

  /** Reads the bytes of a Uint8Array. */
  <T> T readBytes(long value, RangeReader<T> reader) {
    int address = (int) api("JS_GetUint8Array", anchor, value);
    if (address == 0) {
      throw new PendingException();
    }
    return reader.read(address, instance.readInt(anchor));
  }

  /** Copies bytes to the C heap, with a NUL after them. */
  int copyIn(byte[] bytes) {
    int address = allocate(bytes.length + 1);
    instance.write(address, bytes);
    instance.writeByte(address + bytes.length, 0);
    return address;
  }

  private void deallocate(int address) {
    instance.call("free", address);
  }

  /** Takes the pending exception, and describes it. */
  String takeException() {
    long exception = api("JS_GetException");
    try {
      return readText(
          exception, (address, length) -> instance.readString(address, Math.min(length, 1000)));
    } catch (PendingException e) {
      return "an unknown error";
    }
  }

  private int allocate(int bytes) {
    int address = (int) instance.call("malloc", bytes);
    if (address == 0) {
      throw new Trap("its heap is full");
    }
    return address;
  }

  private long deallocateAfter(int address, long value) {
    deallocate(address);
    return checked(value);
  }

  private static long checked(long value) {
    if (value == EXCEPTION) {
      throw new PendingException();
    }
    return value;
  }

  @SuppressWarnings("EnumOrdinal") // The image is built with this very enum.
  private int addressOf(Entry entry) {
    return anchor + OUT_BYTES + Long.BYTES * entry.ordinal();
  }
}
