package dev.cloche.bench;

import static java.util.Objects.requireNonNull;

import dev.cloche.bench.runners.Contender;
import dev.cloche.bench.runners.Workload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the figures as Markdown. */
record Tables(Map<Contender, Figures> figures) {
  /** Rounds to three digits, since the rest is noise. */
  static String number(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(value < 10 ? 2 : 3));
    return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
  }

  String markdown(Map<String, Double> commandMillis) {
    return String.join("\n", instances(), workloads(), firstRuns(), commands(commandMillis));
  }

  private String instances() {
    var table =
        header(
            List.of(
                "Contender",
                "Fresh call",
                "Over Cloche's",
                "KiB an instance",
                "Calls a second",
                "On two threads"));
    figures.forEach(
        (contender, own) ->
            table.append(
                row(
                    contender.title,
                    Stream.of(
                        own.freshMillis(),
                        own.freshMillis() / baselineOf(contender).freshMillis(),
                        own.kibEach(),
                        own.callsOnOneThread(),
                        own.callsOnTwoThreads()))));
    return table.toString();
  }

  private String workloads() {
    var table = header(withWorkloads("Contender", List.of("Over Cloche's")));
    figures.forEach(
        (contender, own) -> {
          if (!own.steadyMillis().isEmpty()) {
            table.append(
                row(
                    contender.title,
                    Stream.concat(
                        Workload.NAMES.stream()
                            .map(name -> own.steadyMillis().getOrDefault(name, Double.NaN)),
                        Stream.of(own.timeOver(baselineOf(contender))))));
          }
        });
    return table.toString();
  }

  private String firstRuns() {
    var table = header(withWorkloads("First run over steady", List.of()));
    figures.forEach(
        (contender, own) -> {
          if (contender == contender.baseline()) {
            table.append(
                row(
                    contender.title,
                    own.firstMillis().entrySet().stream()
                        .map(
                            first ->
                                first.getValue()
                                    / requireNonNull(own.steadyMillis().get(first.getKey())))));
          }
        });
    return table.toString();
  }

  private static String commands(Map<String, Double> millis) {
    var table = header(List.of("Command", "Time", "Over the first"));
    double first = millis.values().iterator().next();
    millis.forEach((command, time) -> table.append(row(command, Stream.of(time, time / first))));
    return table.toString();
  }

  private Figures baselineOf(Contender contender) {
    return requireNonNull(figures.get(contender.baseline()));
  }

  private static List<String> withWorkloads(String first, List<String> last) {
    return Stream.of(List.of(first), Workload.NAMES, last).flatMap(List::stream).toList();
  }

  private static StringBuilder header(List<String> columns) {
    return new StringBuilder(
        "| "
            + String.join(" | ", columns)
            + " |\n|---|"
            + "--:|".repeat(columns.size() - 1)
            + "\n");
  }

  private static String row(String title, Stream<Double> values) {
    return values
        .map(value -> value.isNaN() ? "" : number(value))
        .collect(Collectors.joining(" | ", "| " + title + " | ", " |\n"));
  }
}
