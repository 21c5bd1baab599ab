package dev.cloche.bench.micro;

import dev.cloche.bench.runners.Contender;
import dev.cloche.bench.runners.Runner;
import dev.cloche.bench.runners.Workload;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One program on one contender, alone in its JVM, for studying a change to the compiler. */
@State(Scope.Benchmark)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 4, time = 2)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class Programs {
  @Param({"CLOCHE_JAVASCRIPT", "CLOCHE_PYTHON"})
  public Contender contender;

  @Param({"tiny", "fib", "records", "sieve", "text"})
  public String workload;

  private Runner runner;
  private Workload program;

  @Setup
  public void open() throws IOException {
    runner = contender.open();
    program = Workload.named(workload, contender.extension);
  }

  @Benchmark
  public String run() {
    return program.runOn(runner);
  }

  @TearDown
  public void close() {
    runner.close();
  }
}
