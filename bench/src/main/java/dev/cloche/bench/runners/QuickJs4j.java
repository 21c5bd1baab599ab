package dev.cloche.bench.runners;

/** quickjs4j, with a new runner for each program. */
final class QuickJs4j implements Runner {
  @Override
  public String run(Workload workload) {
    try (var runner = io.roastedroot.quickjs4j.core.Runner.builder().build()) {
      runner.compileAndExec(workload.code());
      return runner.stdout();
    }
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.onHeap(
        count,
        () -> {
          var runner = io.roastedroot.quickjs4j.core.Runner.builder().build();
          runner.compileAndExec(Weighing.JAVASCRIPT);
          return runner;
        });
  }
}
