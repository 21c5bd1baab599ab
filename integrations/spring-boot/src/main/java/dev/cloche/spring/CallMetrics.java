package dev.cloche.spring;

import dev.cloche.CallObserver;
import dev.cloche.HostCall;
import dev.cloche.Job;
import dev.cloche.Result;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Times calls and host calls. No tag has a value that a guest or a tenant chooses freely. */
final class CallMetrics implements CallObserver {
  /** Found on first use, since a registry's own binders need the sandbox. */
  private final Supplier<Optional<MeterRegistry>> registry;

  CallMetrics(ObjectProvider<MeterRegistry> provider) {
    registry = SingletonSupplier.of(() -> Optional.ofNullable(provider.getIfUnique()))::obtain;
  }

  @Override
  public Observation start(Job job) {
    return new Observation() {
      @Override
      public void ended(Result result) {
        registry.get().ifPresent(meters -> record(meters, job, result));
      }

      @Override
      public void refused(RuntimeException refusal) {
        registry
            .get()
            .ifPresent(
                meters ->
                    meters
                        .counter("cloche.refusals", "exception", refusal.getClass().getSimpleName())
                        .increment());
      }
    };
  }

  private static void record(MeterRegistry meters, Job job, Result result) {
    meters
        .timer(
            "cloche.calls",
            "language",
            job.language().toLowerCase(Locale.ROOT),
            "tier",
            result.tier().toString(),
            "status",
            result.status().toString())
        .record(result.usage().wall());
    for (HostCall call : result.calls()) {
      meters
          .timer("cloche.host.calls", "outcome", call.outcome().toString())
          .record(call.duration());
    }
  }
}
