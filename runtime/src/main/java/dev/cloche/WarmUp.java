package dev.cloche;

import dev.cloche.internal.call.Engine;
import dev.cloche.spi.Language;
import dev.cloche.spi.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs each language's samples, round after round, for HotSpot to compile its engine from. */
record WarmUp(Engine engine) {
  /** Short calls spend their time in other code than long ones do. */
  private static final int SHORT_CALLS_A_SAMPLE = 60;

  void run(int maxRounds, Duration maxTime) {
    List<Job> round = new ArrayList<>();
    for (String name : engine.languages()) {
      if (engine.language(name) instanceof Language.Interpreted language) {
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

  private static void addCalls(String language, String sample, List<Job> round) {
    for (int call = 0; call < SHORT_CALLS_A_SAMPLE; call++) {
      round.add(Job.of(language, "[1, 2.5, 'three']").input(Map.of("call", call)));
    }
    round.add(Job.of(language, sample));
  }

  private void run(Job job) {
    Outcome outcome = engine.runUnaudited(job.spec).outcome();
    if (outcome.status() == Status.ERROR) {
      throw new IllegalStateException("a " + job.language() + " sample failed: " + outcome.error());
    }
  }
}
