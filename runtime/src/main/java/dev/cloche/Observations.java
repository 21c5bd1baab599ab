package dev.cloche;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Report;
import dev.cloche.internal.job.Grants;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.Watch;
import java.util.List;
import java.util.function.Function;

/** Presents an application's {@link CallObserver} to the pipeline. */
record Observations(CallObserver.Observation observation) implements Watch {
  static Function<JobSpec, Watch> by(CallObserver observer) {
    return spec -> new Observations(requireNonNull(observer.start(new Job(spec)), "observation"));
  }

  @Override
  public Grants around(Grants grants) {
    return grants
        .wrappedIn(List.of(observation::hostCall))
        .within(grants.application().inContext(observation::inContext));
  }

  @Override
  public void fellBack() {
    logFailureOf(observation::fellBack);
  }

  @Override
  public void ended(Report report) {
    logFailureOf(() -> observation.ended(new Result(report)));
  }

  @Override
  public void refused(RuntimeException refusal) {
    logFailureOf(() -> observation.refused(refusal));
  }

  private static void logFailureOf(Runnable notice) {
    try {
      notice.run();
    } catch (RuntimeException | Error e) {
      System.getLogger("dev.cloche").log(System.Logger.Level.ERROR, "An observer failed", e);
    }
  }
}
