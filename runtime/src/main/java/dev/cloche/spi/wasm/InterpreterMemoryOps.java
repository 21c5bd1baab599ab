package dev.cloche.spi.wasm;

import static dev.cloche.spi.wasm.MemoryOps.DOUBLE;
import static dev.cloche.spi.wasm.MemoryOps.FLOAT;
import static dev.cloche.spi.wasm.MemoryOps.INT;
import static dev.cloche.spi.wasm.MemoryOps.LONG;
import static dev.cloche.spi.wasm.MemoryOps.SHORT;

/**
 * Loads and stores for the bundled interpreters, with half the checks of {@link MemoryOps}.
 *
 * <p>They rely on the array's own bounds, so a stray access just past the guest's size meets the
 * array's spare zeros where the specification would trap, and addresses wrap. Neither leaves the
 * guest's own array. A store marks the page of its base, which stores to one struct share.
 *
 * <p>Each stays under 35 bytes, so that C2 inlines it wherever it is used. C1 must not inline those
 * that use a {@code VarHandle}: with its profiling counters, that code is many times slower than a
 * call to C2's. It declines a method that needs six slots beyond its parameters, which is what the
 * loads' local variable is for.
 */
public final class InterpreterMemoryOps {
  /** The most that a store may add to its base. */
  public static final int MAX_STORE_OFFSET = 63;

  private InterpreterMemoryOps() {}

  static void initialize() {}

  private static void mark(int base, Memory memory) {
    memory.dirty[base >>> Memory.PAGE_SHIFT] = true;
  }

  public static int i32Load(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (int) INT.get(bytes, address);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static long i64Load(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (long) LONG.get(bytes, address);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static float f32Load(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (float) FLOAT.get(bytes, address);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static double f64Load(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (double) DOUBLE.get(bytes, address);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static int i32Load8S(int address, Memory memory) {
    try {
      return memory.bytes[address];
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static int i32Load8U(int address, Memory memory) {
    try {
      return memory.bytes[address] & 0xFF;
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static int i32Load16S(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (short) SHORT.get(bytes, address);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static int i32Load16U(int address, Memory memory) {
    byte[] bytes = memory.bytes;
    try {
      return (short) SHORT.get(bytes, address) & 0xFFFF;
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void i32Store(int base, int value, int offset, Memory memory) {
    try {
      mark(base, memory);
      INT.set(memory.bytes, base + offset, value);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void i64Store(int base, long value, int offset, Memory memory) {
    try {
      mark(base, memory);
      LONG.set(memory.bytes, base + offset, value);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void f32Store(int base, float value, int offset, Memory memory) {
    try {
      mark(base, memory);
      FLOAT.set(memory.bytes, base + offset, value);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void f64Store(int base, double value, int offset, Memory memory) {
    try {
      mark(base, memory);
      DOUBLE.set(memory.bytes, base + offset, value);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void i32Store8(int base, int value, int offset, Memory memory) {
    try {
      mark(base, memory);
      memory.bytes[base + offset] = (byte) value;
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }

  public static void i32Store16(int base, int value, int offset, Memory memory) {
    try {
      mark(base, memory);
      SHORT.set(memory.bytes, base + offset, (short) value);
    } catch (IndexOutOfBoundsException e) {
      throw Trap.outOfBoundsMemory();
    }
  }
}
