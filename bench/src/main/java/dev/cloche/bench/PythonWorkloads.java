package dev.cloche.bench;

import dev.cloche.Job;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole programs, each in a fresh isolate, or in fresh globals of one native process. */
@State(Scope.Benchmark)
@Measurement(iterations = 4, time = 2)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class PythonWorkloads {
  @Param({"fib", "records", "sieve", "text"})
  public String workload;

  private Workload program;

  @Setup
  public void load() {
    program = Workload.named(workload + ".py");
  }

  @Benchmark
  @Warmup(iterations = 8, time = 2)
  public String cloche(Cloche cloche) {
    return program.check(cloche.run(Job.python(program.code())).stdout());
  }

  @Benchmark
  @Warmup(iterations = 1, time = 1)
  public String python3(NativePython python) throws IOException {
    return program.check(python.outputOf(program.code()));
  }
}
