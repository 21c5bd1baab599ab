package dev.cloche.bench.engines;

import io.roastedroot.quickjs4j.core.Runner;

/** quickjs4j, with a new runner for each program. */
final class QuickJs4j implements Engine {
  @Override
  public String run(Workload workload) {
    try (Runner runner = Runner.builder().build()) {
      runner.compileAndExec(workload.code());
      return runner.stdout();
    }
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.onHeap(
        count,
        () -> {
          Runner runner = Runner.builder().build();
          runner.compileAndExec(Weighing.JAVASCRIPT);
          return runner;
        });
  }
}
