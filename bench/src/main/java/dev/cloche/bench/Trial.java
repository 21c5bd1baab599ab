package dev.cloche.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.bench.runners.Contender;
import dev.cloche.bench.runners.Runner;
import dev.cloche.bench.runners.Workload;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Measures one contender, in a JVM of its own. Noise only slows things, so the best round counts.
 */
public final class Trial {
  private static final int ROUNDS = 5;
  private static final Duration TIME_A_WORKLOAD = Duration.ofMillis(400);
  private static final Duration WINDOW = Duration.ofSeconds(1);

  private final Contender contender;
  private final Runner runner;

  private Trial(Contender contender, Runner runner) {
    this.contender = contender;
    this.runner = runner;
  }

  /** Takes the contender's name, and the file for its figures. */
  public static void main(String[] args) throws Exception {
    Contender contender = Contender.valueOf(args[0]);
    try (Runner runner = contender.open()) {
      new ObjectMapper().writeValue(new File(args[1]), new Trial(contender, runner).measure());
    }
  }

  private Figures measure() throws Exception {
    runner.warmUp();
    List<Workload> workloads = workloads();
    Map<String, Double> first = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      first.put(workload.name(), medianMillis(Duration.ZERO, workload));
    }
    Map<String, Double> steady =
        contender.speed == Contender.Speed.FAST ? steadyMillis(workloads) : first;

    Workload tiny = Workload.named("tiny", contender.extension);
    medianMillis(WINDOW.multipliedBy(contender.variable.isEmpty() ? 20 : 1), tiny);
    double fresh = Double.MAX_VALUE;
    double oneThread = 0;
    double twoThreads = 0;
    for (int round = 0; round < ROUNDS; round++) {
      double[] millis = sortedMillis(WINDOW, tiny);
      fresh = Math.min(fresh, Measures.percentile(millis, 50));
      oneThread = Math.max(oneThread, perSecond(millis));
      var other = CompletableFuture.supplyAsync(() -> sortedMillis(WINDOW, tiny));
      twoThreads =
          Math.max(twoThreads, perSecond(sortedMillis(WINDOW, tiny)) + perSecond(other.join()));
    }
    return new Figures(fresh, oneThread, twoThreads, kibEach(), first, steady);
  }

  /** A runner that has run much would put new instances in memory that old ones have freed. */
  private double kibEach() throws Exception {
    try (Runner unused = contender.open()) {
      return unused.bytesEach(contender.instancesToWeigh) / 1024;
    }
  }

  private List<Workload> workloads() throws IOException {
    List<Workload> workloads = new ArrayList<>();
    for (String name : Workload.NAMES) {
      workloads.add(Workload.named(name, contender.extension));
    }
    workloads.removeIf(
        workload ->
            contender.speed == Contender.Speed.AS_NATIVE
                || !runner.canRun(workload)
                || (contender.speed == Contender.Speed.SLOW && workload.readsSales()));
    return workloads;
  }

  /** Workloads take turns, so that no runner is compiled for one alone. */
  private Map<String, Double> steadyMillis(List<Workload> workloads) {
    Map<String, Double> best = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (Workload workload : workloads) {
        best.merge(workload.name(), medianMillis(TIME_A_WORKLOAD, workload), Math::min);
      }
    }
    return best;
  }

  private double medianMillis(Duration time, Workload workload) {
    return Measures.percentile(sortedMillis(time, workload), 50);
  }

  private double[] sortedMillis(Duration time, Workload workload) {
    return Measures.sortedMillis(time, () -> workload.runOn(runner));
  }

  private static double perSecond(double[] millis) {
    return 1000 * millis.length / Arrays.stream(millis).sum();
  }
}
