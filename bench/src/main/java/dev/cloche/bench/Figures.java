package dev.cloche.bench;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * What was measured of one contender. Times are milliseconds.
 *
 * @param freshMillis the median for a new instance and a tiny program
 * @param firstMillis each workload's first run, after the runner's own warm-up
 * @param steadyMillis each workload's median in its best round
 */
record Figures(
    double freshMillis,
    double callsOnOneThread,
    double callsOnTwoThreads,
    double kibEach,
    Map<String, Double> firstMillis,
    Map<String, Double> steadyMillis) {
  /** The geometric mean of this one's time over another's, for the workloads that this one ran. */
  double timeOver(Figures other) {
    return Math.exp(
        steadyMillis.entrySet().stream()
            .mapToDouble(
                time ->
                    Math.log(
                        time.getValue() / requireNonNull(other.steadyMillis.get(time.getKey()))))
            .average()
            .orElse(Double.NaN));
  }
}
