package dev.cloche.bench;

import dev.cloche.Job;
import io.roastedroot.quickjs4j.core.Runner;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole programs, each in a fresh isolate or context. */
@State(Scope.Benchmark)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 4, time = 2)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class JavaScriptWorkloads {
  @Param({"fib", "records", "sieve", "text"})
  public String workload;

  private Workload program;

  @Setup
  public void load() {
    program = Workload.named(workload + ".js");
  }

  @Benchmark
  public String cloche(Cloche cloche) {
    return program.check(cloche.run(Job.javascript(program.code())).stdout());
  }

  @Benchmark
  public String graalJs(GraalJs graal) {
    return program.check(graal.outputOf(program.code()));
  }

  /** One run takes seconds, so there are fewer. */
  @Benchmark
  @Warmup(iterations = 1, time = 5)
  @Measurement(iterations = 2, time = 2)
  public String quickjs4j() {
    try (Runner runner = Runner.builder().build()) {
      runner.compileAndExec(program.code());
      return program.check(runner.stdout());
    }
  }
}
