package dev.cloche.bench.runners;

import java.io.IOException;

/** Something that runs programs, each in a fresh instance. Two threads may use it at once. */
public interface Runner extends AutoCloseable {
  /** Runs a program, and returns what it printed. */
  String run(Workload workload) throws IOException, InterruptedException;

  /**
   * Keeps so many instances alive, each with a small state, and returns the bytes that each takes.
   */
  double bytesEach(int count) throws Exception;

  /** Whether it has the features that a program uses. */
  default boolean canRun(Workload workload) {
    return true;
  }

  /** Does what its makers advise before the first real program. */
  default void warmUp() {}

  @Override
  default void close() {}
}
