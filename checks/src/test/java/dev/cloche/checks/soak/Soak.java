package dev.cloche.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Libraries;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Many mixed calls from several tenants at once, with the JVM's size taken along the way. */
public final class Soak {
  private static final int TENANTS = 4;
  private static final int STAGES = 10;

  /** What the JVM holds after a collection. The heap leaves out idle slots, which come and go. */
  record Size(long heapMib, long metaspaceMib, int threads) {}

  private Soak() {}

  /**
   * Takes the number of calls. It fails on a wrong result, or if the JVM grows in the second half.
   */
  public static void main(String[] args) throws IOException {
    List<Size> sizes = run(Integer.parseInt(args[0]));
    Size last = sizes.get(STAGES - 1);
    List<Size> firstHalf = sizes.subList(0, STAGES / 2);
    assertThat(last.heapMib()).as("heap").isLessThanOrEqualTo(most(firstHalf, Size::heapMib) + 8);
    assertThat(last.metaspaceMib())
        .as("metaspace")
        .isLessThanOrEqualTo(most(firstHalf, Size::metaspaceMib) + 4);
    assertThat((long) last.threads())
        .as("threads")
        .isLessThanOrEqualTo(most(firstHalf, Size::threads) + TENANTS);
    System.out.println("No result was wrong, and nothing grew.");
  }

  static List<Size> run(int calls) throws IOException {
    List<Size> sizes = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(TENANTS);
    Path library = Files.createDirectories(Path.of("target", "soak-library"));
    Files.write(library.resolve("counter.so"), Tenant.LIBRARY);
    Sandbox sandbox =
        Sandbox.builder()
            .libraries(Libraries.of("python").add(library))
            .memoryBudgetBytes(Runtime.getRuntime().maxMemory() / 2)
            .build();
    try (sandbox) {
      List<Tenant> tenants =
          IntStream.range(0, TENANTS).mapToObj(number -> new Tenant(sandbox, number)).toList();
      long start = System.nanoTime();
      for (int stage = 1; stage <= STAGES; stage++) {
        CompletableFuture.allOf(
                tenants.stream()
                    .map(
                        tenant ->
                            CompletableFuture.runAsync(
                                () ->
                                    IntStream.range(0, calls / STAGES / TENANTS)
                                        .forEach(call -> tenant.call()),
                                threads))
                    .toArray(CompletableFuture[]::new))
            .join();
        sizes.add(sizeBeside(sandbox));
        System.out.printf(
            Locale.ROOT,
            "%,d calls in %d s: %s, and %d MiB of the budget%n",
            calls / STAGES * stage,
            Duration.ofNanos(System.nanoTime() - start).toSeconds(),
            sizes.get(stage - 1),
            sandbox.memoryInUse() >> 20);
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(sandbox.memoryInUse()).as("the budget in use after closing").isZero();
    return sizes;
  }

  private static Size sizeBeside(Sandbox sandbox) {
    System.gc();
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .mapToLong(pool -> pool.getUsage().getUsed())
            .sum();
    long heap =
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() - sandbox.memoryInUse();
    return new Size(
        heap >> 20, metaspace >> 20, ManagementFactory.getThreadMXBean().getThreadCount());
  }

  private static long most(List<Size> sizes, ToLongFunction<Size> measure) {
    return sizes.stream().mapToLong(measure).max().orElseThrow();
  }
}
