package dev.cloche.python.internal;

import dev.cloche.spi.wasm.Instance;

/**
 * Has CPython raise a RecursionError before the guest meets the stack limit, which it could not
 * catch. CPython watches its C stack, but some of its functions take little of that and much of the
 * JVM's. So when the JVM's runs low, its bound is moved up to where the C stack is then.
 */
final class StackGuard implements Instance.StackWatcher {
  /** The module's {@code __stack_low} and {@code __stack_high}. */
  static final int LOW = 4_053_456;

  static final int HIGH = 14_539_216;

  /** CPython raises this far above its bound, and aborts at half of that. */
  private static final int MARGIN = 16 * 1024;

  private final CPython python;
  private final int loosestBound;
  private final int high;
  private int bound;

  /** Guards the first thread. */
  StackGuard(CPython python) {
    this(python, LOW, HIGH);
  }

  /** Leaves a tenth of a stack for C code that does not check it. */
  StackGuard(CPython python, int low, int high) {
    this.python = python;
    this.high = high;
    loosestBound = low + (high - low) / 10;
    bound = loosestBound;
  }

  @Override
  public void onDeep(int stackPointer) {
    int wanted = stackPointer - MARGIN + 64;
    if (wanted > bound) {
      setBound(wanted);
    }
  }

  @Override
  public void onShallow() {
    setBound(loosestBound);
  }

  private void setBound(int address) {
    bound = address;
    python.api(
        "PyUnstable_ThreadState_SetStackProtection",
        python.api("PyThreadState_Get"),
        address,
        Math.max(high - address, 2 * MARGIN));
  }
}
