package dev.cloche.python.internal;

/**
 * Has CPython raise a RecursionError before the guest meets the stack limit, which it could not
 * catch. CPython watches its C stack, but some of its functions take little of that and much of the
 * JVM's. So when the JVM's runs low, its bound is moved up to where the C stack is then.
 */
final class StackGuard {
  /** The module's {@code __stack_low} and {@code __stack_high}. */
  static final int LOW = 4_053_456;

  static final int HIGH = 14_539_216;

  /** CPython raises this far above its bound, and aborts at half of that. */
  private static final int MARGIN = 16 * 1024;

  private static final int LOOSEST_BOUND = LOW + (1 << 20);

  private final CPython python;
  private int bound = LOOSEST_BOUND;

  StackGuard(CPython python) {
    this.python = python;
  }

  void reset() {
    setBound(LOOSEST_BOUND);
  }

  void tighten(int stackPointer) {
    int wanted = Math.min(stackPointer - MARGIN + 64, HIGH - 8 * MARGIN);
    if (wanted > bound) {
      setBound(wanted);
    }
  }

  /** Undoes {@link #tighten}, once the guest's stack is empty. */
  void relax() {
    if (bound != LOOSEST_BOUND) {
      reset();
    }
  }

  private void setBound(int address) {
    bound = address;
    python.api(
        "PyUnstable_ThreadState_SetStackProtection",
        python.api("PyThreadState_Get"),
        address,
        HIGH - address);
  }
}
