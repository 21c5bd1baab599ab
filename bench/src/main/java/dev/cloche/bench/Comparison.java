package dev.cloche.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs benchmarks, each in a JVM of its own with no flags, and sets each peer beside Cloche. */
public final class Comparison {
  private static final String CLOCHE = "cloche";

  private Comparison() {}

  /** Takes patterns for the names of the benchmarks to run. */
  public static void main(String[] patterns) throws RunnerException {
    var options =
        new OptionsBuilder()
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MILLISECONDS)
            .forks(1)
            .shouldFailOnError(true);
    Stream.of(patterns).forEach(options::include);
    if (Tiers.ENGINE == null) {
      System.out.println("Containers are left out, since CLOCHE_TEST_DOCKER names no engine.");
      options.exclude(Tiers.class.getName());
    }
    // Suite, then engine, then workload.
    Map<String, Map<String, Map<String, Double>>> millis = new TreeMap<>();
    for (RunResult run : new Runner(options.build()).run()) {
      List<String> name = List.of(run.getParams().getBenchmark().split("\\.", -1));
      millis
          .computeIfAbsent(name.get(name.size() - 2), suite -> new TreeMap<>())
          .computeIfAbsent(name.get(name.size() - 1), engine -> new TreeMap<>())
          .put(
              Objects.requireNonNullElse(run.getParams().getParam("workload"), "ms"),
              run.getPrimaryResult().getScore());
    }
    millis.forEach(Comparison::printTable);
  }

  private static void printTable(String suite, Map<String, Map<String, Double>> engines) {
    Set<String> workloads = engines.values().iterator().next().keySet();
    System.out.printf(
        "%n| %s | %s | Time, relative to Cloche |%n", suite, String.join(" | ", workloads));
    System.out.println("|---".repeat(workloads.size() + 2) + "|");
    engines.forEach(
        (engine, times) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f |%n",
                engine,
                times.values().stream()
                    .map(Comparison::threeDigits)
                    .collect(Collectors.joining(" | ")),
                geometricMean(times) / geometricMean(engines.getOrDefault(CLOCHE, Map.of()))));
  }

  private static String threeDigits(double value) {
    return new BigDecimal(value, new MathContext(3)).toPlainString();
  }

  private static double geometricMean(Map<String, Double> times) {
    return Math.exp(times.values().stream().mapToDouble(Math::log).average().orElse(Double.NaN));
  }
}
