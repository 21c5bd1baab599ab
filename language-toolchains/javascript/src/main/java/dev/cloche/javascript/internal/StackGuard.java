package dev.cloche.javascript.internal;

import dev.cloche.spi.wasm.Instance;

/**
 * Has QuickJS raise a RangeError when the JVM's stack runs low before its own does, as it may in
 * large compiled functions. Every call ends with a host call, which restores the usual limit.
 */
final class StackGuard implements Instance.StackWatcher {
  private final Instance instance;
  private final int limitAddress;

  /** The limit that the interpreter had, while it has a nearer one. */
  private int usualLimit;

  StackGuard(Instance instance) {
    this.instance = instance;
    limitAddress = (int) instance.call("cloche_stack_limit");
  }

  @Override
  public void onDeep(int stackPointer) {
    int limit = instance.readInt(limitAddress);
    if (usualLimit == 0) {
      usualLimit = limit;
    }
    instance.writeInt(limitAddress, Math.max(limit, stackPointer));
  }

  @Override
  public void onShallow() {
    if (usualLimit != 0) {
      instance.writeInt(limitAddress, usualLimit);
      usualLimit = 0;
    }
  }
}
