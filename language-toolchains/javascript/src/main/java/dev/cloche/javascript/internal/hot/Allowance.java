package dev.cloche.javascript.internal.hot;

import dev.cloche.spi.language.Host;
import java.util.function.Supplier;

/**
 * The time that one guest may have spent on compiling, outside its {@code compute} limit. A program
 * that fits its limit when interpreted must not fail because it has become hot.
 */
public final class Allowance {
  private static final long NANOS = 2_000_000_000;

  private final Host host;
  private long spentNanos;

  public Allowance(Host host) {
    this.host = host;
  }

  boolean isSpent() {
    return spentNanos > NANOS;
  }

  /** Once it is spent, the work counts as the guest's own. */
  <T> T spendOn(Supplier<T> work) {
    long start = System.nanoTime();
    try {
      return isSpent() ? work.get() : host.uncounted(work);
    } finally {
      spentNanos += System.nanoTime() - start;
    }
  }
}
