package dev.cloche.spi.wasm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Memory instructions.
 *
 * <p>Loads and stores stay under 35 bytes each, so that C2 inlines them wherever they are used.
 */
public final class MemoryOps {
  static final VarHandle SHORT = view(short[].class);
  static final VarHandle INT = view(int[].class);
  static final VarHandle LONG = view(long[].class);
  static final VarHandle FLOAT = view(float[].class);
  static final VarHandle DOUBLE = view(double[].class);

  private MemoryOps() {}

  static void initialize() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  /** Checks a load. Offsets are never negative: the compiler clamps them. */
  private static int readable(int address, int offset, int width, Memory memory) {
    if ((address & 0xFFFFFFFFL) + offset + width > memory.size) {
      throw Trap.outOfBoundsMemory();
    }
    return address + offset;
  }

  /** Checks a store, and marks the page of its last byte. */
  private static int writable(int address, int offset, int last, Memory memory) {
    try {
      memory.dirty[(int) (((address & 0xFFFFFFFFL) + offset + last) >>> Memory.PAGE_SHIFT)] = true;
    } catch (ArrayIndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
    return address + offset;
  }

  public static int i32Load(int address, int offset, Memory memory) {
    return (int) INT.get(memory.bytes, readable(address, offset, 4, memory));
  }

  public static long i64Load(int address, int offset, Memory memory) {
    return (long) LONG.get(memory.bytes, readable(address, offset, 8, memory));
  }

  public static float f32Load(int address, int offset, Memory memory) {
    return (float) FLOAT.get(memory.bytes, readable(address, offset, 4, memory));
  }

  public static double f64Load(int address, int offset, Memory memory) {
    return (double) DOUBLE.get(memory.bytes, readable(address, offset, 8, memory));
  }

  public static int i32Load8S(int address, int offset, Memory memory) {
    return memory.bytes[readable(address, offset, 1, memory)];
  }

  public static int i32Load8U(int address, int offset, Memory memory) {
    return memory.bytes[readable(address, offset, 1, memory)] & 0xFF;
  }

  public static int i32Load16S(int address, int offset, Memory memory) {
    return (short) SHORT.get(memory.bytes, readable(address, offset, 2, memory));
  }

  public static int i32Load16U(int address, int offset, Memory memory) {
    return (short) SHORT.get(memory.bytes, readable(address, offset, 2, memory)) & 0xFFFF;
  }

  public static void i32Store(int address, int value, int offset, Memory memory) {
    INT.set(memory.bytes, writable(address, offset, 3, memory), value);
  }

  public static void i64Store(int address, long value, int offset, Memory memory) {
    LONG.set(memory.bytes, writable(address, offset, 7, memory), value);
  }

  public static void f32Store(int address, float value, int offset, Memory memory) {
    FLOAT.set(memory.bytes, writable(address, offset, 3, memory), value);
  }

  public static void f64Store(int address, double value, int offset, Memory memory) {
    DOUBLE.set(memory.bytes, writable(address, offset, 7, memory), value);
  }

  public static void i32Store8(int address, int value, int offset, Memory memory) {
    memory.bytes[writable(address, offset, 0, memory)] = (byte) value;
  }

  public static void i32Store16(int address, int value, int offset, Memory memory) {
    SHORT.set(memory.bytes, writable(address, offset, 1, memory), (short) value);
  }

  public static int memorySize(Memory memory) {
    return memory.size() / Memory.WASM_PAGE_BYTES;
  }

  public static int memoryGrow(int pages, Instance instance) {
    int oldPages = memorySize(instance);
    long newPages = oldPages + Integer.toUnsignedLong(pages);
    if (newPages > instance.image().layout().maxMemoryPages()
        || !instance.mayGrow((newPages - oldPages) * Memory.WASM_PAGE_BYTES)
        || newPages > Memory.MAX_PAGES) {
      return -1;
    }
    if (pages != 0) {
      // Fuel must not depend on how large an earlier call left the array.
      instance.payForBytes((newPages - oldPages) * Memory.WASM_PAGE_BYTES);
      instance.enlarge((int) newPages * Memory.WASM_PAGE_BYTES);
    }
    return oldPages;
  }

  public static void memoryCopy(int to, int from, int length, Instance instance) {
    if (Integer.toUnsignedLong(from) + Integer.toUnsignedLong(length) > instance.size) {
      throw Trap.outOfBoundsMemory();
    }
    instance.admitWrite(to, length);
    System.arraycopy(instance.bytes, from, instance.bytes, to, length);
  }

  public static void memoryFill(int to, int value, int length, Instance instance) {
    instance.admitWrite(to, length);
    Arrays.fill(instance.bytes, to, to + length, (byte) value);
  }

  public static void memoryInit(int to, int from, int length, int segment, Instance instance) {
    byte[] data = instance.image().layout().dataSegments().get(segment);
    int available = instance.droppedSegments.get(segment) ? 0 : data.length;
    if (Integer.toUnsignedLong(from) + Integer.toUnsignedLong(length) > available) {
      throw Trap.outOfBoundsMemory();
    }
    instance.admitWrite(to, length);
    System.arraycopy(data, from, instance.bytes, to, length);
  }

  public static void dataDrop(int segment, Instance instance) {
    instance.droppedSegments.set(segment);
  }
}
