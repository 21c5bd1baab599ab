package dev.cloche.checks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import java.time.Duration;

/** Runs the fuzzers' jobs, briefly, and objects to a fault of Cloche's. */
final class Guests {
  private static final Limits CEILINGS =
      Limits.defaults()
          .timeout(Duration.ofSeconds(2))
          .fuel(300_000)
          .memoryBytes(40 << 20)
          .fileBytes(1 << 20);
  private static final Sandbox SANDBOX =
      Sandbox.builder().quotas(Quotas.defaults().ceilings(CEILINGS)).build();

  private Guests() {}

  static Result run(Job job) {
    Result result = SANDBOX.run(job);
    assertThat(result.status())
        .as(result.toJson())
        .isNotIn(Status.INTERNAL_ERROR, Status.OVERLOADED);
    return result;
  }
}
