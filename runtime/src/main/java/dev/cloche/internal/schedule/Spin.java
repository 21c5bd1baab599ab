package dev.cloche.internal.schedule;

import java.util.function.BooleanSupplier;

/**
 * Waits for what usually comes sooner than a parked thread can be woken. It yields as it spins,
 * since the thread that it waits for, or HotSpot's compiler, may need this very processor.
 */
public final class Spin {
  private Spin() {}

  /** Returns once a condition holds, or after {@code maxNanos}. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public static void until(BooleanSupplier condition, long maxNanos) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - start < maxNanos) {
      Thread.yield();
    }
  }
}
