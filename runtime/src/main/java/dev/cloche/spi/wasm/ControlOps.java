package dev.cloche.spi.wasm;

import dev.cloche.Limit;
import dev.cloche.spi.call.Halt;
import java.util.ArrayList;
import java.util.List;

/** Fuel, stack accounting, globals, calls to the host, and exceptions. */
public final class ControlOps {
  private static final int HOST_CALL_FUEL = 16;
  private static final int HOST_FRAME_BYTES = 1536;

  private ControlOps() {}

  /** Burns one unit of fuel. */
  public static void burn(Instance instance) {
    if (--instance.fuel < 0) {
      instance.refuel();
    }
  }

  /** Accounts for one more frame, and returns the stack now in use. */
  public static int descend(int stackBytes, int frameBytes, Instance instance) {
    if (stackBytes > instance.watchedAbove) {
      instance.watchStackAt(stackBytes);
    }
    return stackBytes + frameBytes;
  }

  /** Picks from a branch table whose regions are numbered as its entries are. */
  public static int clamp(int index, int last) {
    return index < 0 || index >= last ? last : index;
  }

  /** Picks from a branch table that is stored as a string, whose last entry is the default. */
  public static int lookup(int index, String table) {
    return table.charAt(clamp(index, table.length() - 1));
  }

  public static int getStackPointer(Instance instance) {
    return instance.stackPointer;
  }

  /** Moves the C stack pointer, which must stay within its area. */
  public static void setStackPointer(int address, int low, int high, Instance instance) {
    if (address < low || address > high) {
      checkSideStack(address, instance);
    }
    instance.stackPointer = address;
  }

  private static void checkSideStack(int address, Instance instance) {
    if (!instance.isInSideStack(address)) {
      throw stackExhausted();
    }
  }

  static Halt stackExhausted() {
    return Halt.limit(Limit.STACK, "The call stack is exhausted. Recurse less deeply, or loop.");
  }

  public static long globalGet(int index, Instance instance) {
    return instance.globals[index];
  }

  public static void globalSet(long bits, int index, Instance instance) {
    instance.globals[index] = bits;
  }

  /** Reads a later result, or part of an exception's payload. */
  public static long getValue(int index, Instance instance) {
    return instance.values[index];
  }

  /** Writes a later result, or part of an exception's payload. */
  public static void setValue(long bits, int index, Instance instance) {
    instance.values[index] = bits;
  }

  /** Prepares to call an import, and returns the object that has it. */
  public static Object enterHost(int host, int stackBytes, Instance instance) {
    instance.pay(HOST_CALL_FUEL);
    instance.stackBytes = descend(stackBytes, HOST_FRAME_BYTES, instance);

    return instance.hosts[host];
  }

  /** Calls an import that has no method of its own, and returns its first result. */
  public static long callFallback(
      Object host, String module, String name, long[] arguments, Instance instance) {
    long[] results = ((ImportFallback) host).callImport(module, name, arguments);
    System.arraycopy(results, 0, instance.values, 0, results.length);
    return results.length == 0 ? 0 : results[0];
  }

  public static Trap unreachable() {
    return new Trap("unreachable");
  }

  /** Starts an exception whose payload is already set. */
  public static Thrown raise(int tag, Instance instance) {
    instance.thrownTag = tag;
    return rethrow(instance);
  }

  /** Lets the exception in flight go on. Unwinding is slow, so it costs as a host call does. */
  public static Thrown rethrow(Instance instance) {
    instance.pay(HOST_CALL_FUEL);
    return Thrown.INSTANCE;
  }

  public static int thrownTag(Instance instance) {
    return instance.thrownTag;
  }

  /** Returns an exnref for the exception in flight. */
  public static int captureException(Instance instance) {
    int payloadSize =
        instance
            .moduleOf(instance.thrownTag)
            .layout
            .tagSizes()
            .get(SideModule.localPart(instance.thrownTag));
    List<Long> exception = new ArrayList<>(1 + payloadSize);
    exception.add((long) instance.thrownTag);
    for (int i = 0; i < payloadSize; i++) {
      exception.add(instance.values[i]);
    }
    long bytesBefore = instance.exceptions.bytes();
    int reference = instance.exceptions.intern(exception);
    instance.reserveSideHeap(instance.exceptions.bytes() - bytesBefore);
    if (!instance.mayGrow(0)) {
      throw new Trap("too many exception references");
    }
    return reference;
  }

  public static Thrown throwRef(int reference, Instance instance) {
    List<Long> exception = instance.exceptions.get(reference);
    for (int i = 1; i < exception.size(); i++) {
      instance.values[i - 1] = exception.get(i);
    }
    return raise(exception.get(0).intValue(), instance);
  }
}
