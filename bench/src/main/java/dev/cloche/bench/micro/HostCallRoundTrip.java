package dev.cloche.bench.micro;

import static java.util.Objects.requireNonNull;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.bench.runners.Workload;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A guest awaits a handler that does nothing, many times in one job. The score is for one call. */
@State(Scope.Benchmark)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 4, time = 2)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class HostCallRoundTrip {
  private static final int CALLS = 1000;
  private static final Binding NEXT = Binding.function(Integer.class, n -> n + 1);
  private static final Map<String, String> PROGRAMS =
      Map.of(
          "javascript", "let n = 0; while (n < input) n = await step(n); n",
          "python", "n = 0\nwhile n < inputs: n = step(n)\nn");

  @Param({"javascript", "python"})
  public String workload;

  @Benchmark
  @OperationsPerInvocation(CALLS)
  public String cloche(Cloche cloche) {
    Job job =
        Job.of(workload, requireNonNull(PROGRAMS.get(workload))).input(CALLS).bind("step", NEXT);
    return Workload.checked(cloche.run(job).valueJson(), String.valueOf(CALLS));
  }
}
