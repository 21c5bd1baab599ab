package dev.cloche.bench.micro;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Cloche through its public API, with fuel capped and every other limit at its default. */
@State(Scope.Benchmark)
public class Cloche {
  private static final Limits LIMITS = Limits.defaults().fuel(100_000_000_000L);

  final Sandbox sandbox = Sandbox.create();

  Result run(Job job) {
    Result result = sandbox.run(job.limits(LIMITS));
    if (!result.isOk()) {
      throw new IllegalStateException(result.toJson());
    }
    return result;
  }

  /** Ends the sandbox's threads. */
  @TearDown
  public void close() {
    sandbox.close();
  }
}
