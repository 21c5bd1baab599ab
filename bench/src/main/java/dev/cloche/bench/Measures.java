package dev.cloche.bench;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the benchmarks measure with. */
public final class Measures {
  private Measures() {}

  public static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /**
   * Runs work for a time, at least once, and returns the milliseconds of each run in increasing
   * order.
   */
  public static double[] sortedMillis(Duration time, Runnable work) {
    var samples = DoubleStream.builder();
    long end = System.nanoTime() + time.toNanos();
    do {
      long start = System.nanoTime();
      work.run();
      samples.add((System.nanoTime() - start) / 1e6);
    } while (System.nanoTime() - end < 0);
    return samples.build().sorted().toArray();
  }

  public static double percentile(double[] sorted, int percent) {
    return sorted[(int) ((long) sorted.length * percent / 100)];
  }

  public static void expect(@Nullable Object actual, Object expected) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException("expected " + expected + ", but got " + actual);
    }
  }
}
