package dev.cloche.bench.density;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Submission;
import dev.cloche.bench.Measures;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Many calls at once, each awaiting a binding that answers after a second. */
final class AwaitingCalls {
  private static final int CALLS = 20_000;

  private AwaitingCalls() {}

  /** The second starts once every call has asked, so all of them really are waiting together. */
  @SuppressWarnings("FutureReturnValueIgnored") // The sandbox follows it.
  static void run(Sandbox sandbox) {
    var asked = new AtomicInteger();
    var secondIsOver = new CompletableFuture<Boolean>();
    Binding slow =
        Binding.function(
            Integer.class,
            n -> {
              if (asked.incrementAndGet() == CALLS) {
                secondIsOver.completeAsync(
                    () -> true, CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
              }
              return secondIsOver.thenApply(over -> 2 * n);
            });
    Job job = Job.javascript("input + await slow(input)").bind("slow", slow);
    long start = System.nanoTime();
    List<Submission> calls =
        IntStream.range(0, CALLS).mapToObj(n -> sandbox.submit(job.input(n))).toList();
    for (int n = 0; n < CALLS; n++) {
      Measures.expect(calls.get(n).join().value(), 3 * n);
    }
    System.out.printf(
        Locale.ROOT,
        "%,d calls awaiting at once: %.1f s, at most %d threads in the JVM%n",
        CALLS,
        (System.nanoTime() - start) / 1e9,
        ManagementFactory.getThreadMXBean().getPeakThreadCount());
  }
}
