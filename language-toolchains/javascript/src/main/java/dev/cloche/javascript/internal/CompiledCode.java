package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.hot.Allowance;
import dev.cloche.javascript.internal.hot.HotFunctions;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Linker;

/**
 * The compiled functions of one guest. It has them until its call ends. sampling.c is its other
 * half.
 */
final class CompiledCode {
  static final int NOT_YET = 0;

  private static final int NEVER = -1;
  private static final int MAX_FUNCTIONS = 2000;
  private static final int MAX_NEW_SAMPLES = 64;

  private final Instance instance;
  private final Host host;
  private final HotFunctions hot;
  private final Allowance allowance;

  CompiledCode(Instance instance, Host host, HotFunctions hot) {
    this.instance = instance;
    this.host = host;
    this.hot = hot;
    allowance = new Allowance(host);
  }

  void startCall() {
    if (hot.policy() == HotFunctions.Policy.ALL) {
      instance.call("hot_set_period", 1);
    }
  }

  /** Returns the index in the table of a function's code, {@link #NOT_YET} or {@link #NEVER}. */
  int link(int function, int description, int length, int samples, int newSamples) {
    if (hot.policy() == HotFunctions.Policy.NONE
        || Integer.compareUnsigned(length, HotFunctions.MAX_DESCRIPTION_BYTES) > 0) {
      return NEVER;
    }
    if (instance.linkCount() >= MAX_FUNCTIONS) {
      return NOT_YET;
    }
    HotFunctions.Compiled compiled =
        hot.find(
            instance.read(description, length),
            samples,
            Math.min(newSamples, MAX_NEW_SAMPLES),
            allowance,
            host);
    if (compiled == null) {
      return NOT_YET;
    }
    if (compiled.module() == null) {
      return NEVER;
    }
    // The cache may drop the classes while this call keeps them.
    if (!host.tryReserveForGuest(compiled.bytes())) {
      if (!host.isSeeded()) {
        return NOT_YET;
      }
      // Its fuel must not depend on how busy the sandbox is.
      host.reserveHeap(compiled.bytes());
    }
    try {
      int index = new Linker(instance, HotFunctions.symbols()).linkCode(compiled.module());
      return instance.call("hot_install", function, compiled.cacheCount()) == 0 ? NOT_YET : index;
    } catch (Linker.Failure e) {
      return NEVER;
    }
  }

  /**
   * What is saved of a guest then holds no classes, so they last no longer than the cache keeps
   * them.
   */
  void endCall() {
    if (instance.linkCount() > 0) {
      instance.call("hot_forget");
      instance.unlinkAll();
    }
  }
}
