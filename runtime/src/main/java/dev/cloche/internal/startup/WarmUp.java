package dev.cloche.internal.startup;

import dev.cloche.Status;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.Identity;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.language.Language;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs each language's samples, round after round, for HotSpot to compile its interpreter from. */
public record WarmUp(Languages languages, Pipeline pipeline) {
  /** Short calls spend their time in other code than long ones do. */
  private static final int SHORT_CALLS_A_SAMPLE = 60;

  /** Stops after so many rounds or so long, or at an interrupt. */
  public void run(int maxRounds, Duration maxTime) {
    List<JobSpec> round = new ArrayList<>();
    for (String name : languages.names()) {
      if (languages.find(Identity.UNNAMED.owner().tenant(), name)
          instanceof Language.Interpreted language) {
        language.image();
        language.samples().forEach(sample -> addCalls(name, sample, round));
      }
    }
    long start = System.nanoTime();
    for (long call = 0; call < (long) maxRounds * round.size(); call++) {
      run(round.get((int) (call % round.size())));
      if (Thread.currentThread().isInterrupted()
          || Duration.ofNanos(System.nanoTime() - start).compareTo(maxTime) >= 0) {
        return;
      }
    }
  }

  private static void addCalls(String language, String sample, List<JobSpec> round) {
    JobSpec brief = JobSpec.of(language, "[1, 2.5, 'three']");
    for (int call = 0; call < SHORT_CALLS_A_SAMPLE; call++) {
      round.add(brief.with(brief.inputs().withValue(Map.of("call", call))));
    }
    round.add(JobSpec.of(language, sample));
  }

  private void run(JobSpec job) {
    Outcome outcome = pipeline.run(Request.fresh(job, Request.Caller.CLOCHE)).outcome();
    if (outcome.status() == Status.ERROR) {
      throw new IllegalStateException("a " + job.language() + " sample failed: " + outcome.error());
    }
  }
}
