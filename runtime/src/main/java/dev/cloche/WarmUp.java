package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.internal.call.Engine;
import dev.cloche.spi.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs each language's sample program, which its jar has, until HotSpot has compiled its engine.
 */
record WarmUp(Engine engine) {
  /** Short calls spend their time in other code than long ones do. */
  private static final int SHORT_CALLS_A_ROUND = 100;

  void run(Duration time) {
    List<Job> samples =
        engine.languages().stream().flatMap(name -> sampleOf(name).stream()).toList();
    long end = System.nanoTime() + time.toNanos();
    do {
      for (Job sample : samples) {
        run(sample);
        for (int call = 0; call < SHORT_CALLS_A_ROUND && System.nanoTime() - end < 0; call++) {
          run(Job.of(sample.language(), "[1, 2.5, 'three']").input(Map.of("call", call)));
        }
      }
    } while (!samples.isEmpty() && System.nanoTime() - end < 0);
  }

  private void run(Job job) {
    Outcome outcome = engine.runUnaudited(job.spec).outcome();
    if (outcome.status() == Status.ERROR) {
      throw new IllegalStateException(
          "the " + job.language() + " sample failed: " + outcome.error());
    }
  }

  private static Optional<Job> sampleOf(String language) {
    try (InputStream in =
        WarmUp.class.getClassLoader().getResourceAsStream("META-INF/cloche/warm-up/" + language)) {
      return in == null
          ? Optional.empty()
          : Optional.of(Job.of(language, new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
