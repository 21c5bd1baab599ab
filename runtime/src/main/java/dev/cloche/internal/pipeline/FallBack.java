package dev.cloche.internal.pipeline;

import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Report;
import java.util.Optional;

/**
 * Runs a call again in a container, if its isolate met something that only a container can do. It
 * keeps its id and its deadline. Nothing may run twice with effects.
 */
public final class FallBack {
  private static final String ADVICE = "Give the job needs: [\"processes\"]";

  private final ExecutionTier containers;

  public FallBack(ExecutionTier containers) {
    this.containers = containers;
  }

  /** Returns the call's last ending, or nothing if it goes on, and the sequel will get another. */
  Optional<Ending> unlessRunAgain(Call call, Ending ending, ExecutionTier.Sequel sequel) {
    Report report = ending.report();
    if (report.outcome().status() != Status.NEEDS_CONTAINER || report.tier() != Tier.ISOLATE) {
      return Optional.of(ending);
    }
    return obstacle(call, ending)
        .or(() -> refusalToStart(call, sequel))
        .map(why -> ending.noting("It was not run again in one: " + why + "."));
  }

  private static Optional<String> obstacle(Call call, Ending ending) {
    if (call.request().parent() != null) {
      return Optional.of("sessions and prepared programs run only in isolates");
    }
    if (!call.job().placement().mayFallBack()) {
      return Optional.of("the job forbids that");
    }
    if (!ending.report().calls().isEmpty()) {
      return Optional.of("it has made a host call. " + ADVICE);
    }
    return ending.hasStreamed()
        ? Optional.of("it has streamed output or input. " + ADVICE)
        : Optional.empty();
  }

  private Optional<String> refusalToStart(Call call, ExecutionTier.Sequel sequel) {
    try {
      containers.start(call, Loan.NONE, sequel);
      return Optional.empty();
    } catch (RuntimeException refusal) {
      return Optional.of(String.valueOf(refusal.getMessage()));
    }
  }
}
