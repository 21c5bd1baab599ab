package dev.cloche.bench.density;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the scenarios measure with. */
final class Measures {
  private Measures() {}

  static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Runs work again and again, and returns the milliseconds of each run in increasing order. */
  static double[] sortedMillis(Duration time, Runnable work) {
    var samples = DoubleStream.builder();
    for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() - end < 0; ) {
      long start = System.nanoTime();
      work.run();
      samples.add((System.nanoTime() - start) / 1e6);
    }
    return samples.build().sorted().toArray();
  }

  static double percentile(double[] sorted, int percent) {
    return sorted[(int) ((long) sorted.length * percent / 100)];
  }

  static void expect(@Nullable Object actual, Object expected) {
    if (!expected.equals(actual)) {
      throw new IllegalStateException("expected " + expected + ", but got " + actual);
    }
  }
}
