package dev.cloche.internal.call;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The time that the current thread has spent on a processor. */
final class ThreadClock {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** A JVM need not measure it, and then time off the processor counts too. */
  private static final boolean IS_MEASURED =
      THREADS.isCurrentThreadCpuTimeSupported() && THREADS.isThreadCpuTimeEnabled();

  private ThreadClock() {}

  static long nanos() {
    return IS_MEASURED ? THREADS.getCurrentThreadCpuTime() : System.nanoTime();
  }
}
