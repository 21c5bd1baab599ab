package dev.cloche.bench.density;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Submission;
import dev.cloche.bench.Measures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What one tenant's worst behaviour does to the others. */
final class Neighbours {
  private static final Job TRIVIAL = Job.javascript("1 + 1").tenant("polite");
  private static final Duration HOUR = Duration.ofHours(1);
  private static final int FLOOD_CALLS = 600;

  private static final List<Job> HUNGRY =
      List.of(
          Job.javascript("for (const all = []; ; ) all.push(new Uint8Array(1 << 22).fill(1))"),
          Job.javascript(
              "const kept = new Uint8Array(40 << 20).fill(1); await new Promise(r => setTimeout(r, 500)); 1"),
          Job.javascript("require('fs').writeFileSync('large', new Uint8Array(30 << 20).fill(1))"),
          Job.javascript("'é€'.repeat(1_500_000)"),
          Job.javascript("await Promise.all(Array.from({ length: 16 }, () => large())); 1")
              .bind("large", Binding.function(() -> "x".repeat(2 << 20))),
          Job.python("import time\nkept = b'x' * (60 << 20)\ntime.sleep(0.1)"));

  private Neighbours() {}

  static void timeBesideAHog(Sandbox sandbox) {
    Runnable call = () -> Measures.expect(sandbox.run(TRIVIAL).value(), 2);
    Measures.sortedMillis(Duration.ofSeconds(8), call);
    Map<String, Job> hogs =
        new TreeMap<>(
            Map.of(
                "spins",
                Job.javascript("for (;;);"),
                "sleeps",
                Job.python("import time; time.sleep(3000)")));
    hogs.forEach(
        (verb, hog) -> {
          Job job = hog.tenant("hog").limits(Limits.defaults().timeout(HOUR).compute(HOUR));
          List<Submission> running =
              Stream.generate(() -> sandbox.submit(job))
                  .limit(2L * Quotas.defaults().maxRunningCalls())
                  .toList();
          double[] millis = Measures.sortedMillis(Duration.ofSeconds(10), call);
          running.forEach(Submission::stop);
          running.forEach(stopped -> Measures.expect(stopped.join().status(), Status.CANCELLED));
          System.out.printf(
              Locale.ROOT,
              "While a tenant %s at its cap, another's %,d calls: median %.2f ms, 99th percentile %.2f ms%n",
              verb,
              millis.length,
              Measures.percentile(millis, 50),
              Measures.percentile(millis, 99));
        });
  }

  /** Any OutOfMemoryError, even one that is caught, ends this JVM. */
  static void flood(Sandbox sandbox) {
    List<CompletableFuture<String>> endings = new ArrayList<>();
    for (int n = 0; n < FLOOD_CALLS; n++) {
      try {
        Job job = HUNGRY.get(n % HUNGRY.size()).tenant("tenant-" + n % 7);
        endings.add(sandbox.submit(job).thenApply(result -> result.status().toString()));
      } catch (SandboxFullException e) {
        endings.add(CompletableFuture.completedFuture("refused"));
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    endings.forEach(ending -> counts.merge(ending.join(), 1, Integer::sum));
    Measures.expect(counts.containsKey(Status.INTERNAL_ERROR.toString()), false);
    Measures.expect(sandbox.run(TRIVIAL).value(), 2);
    Measures.expect(sandbox.run(Job.python("1 + 1")).value(), 2);
    System.out.println("A flood of hungry guests: " + counts + "; the next calls work");
  }
}
