package dev.cloche.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.bench.runners.Contender;
import dev.cloche.bench.runners.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Sets Cloche beside its peers, each in a JVM with no flags, and writes a table and a chart. */
public final class Comparison {
  private static final Path RESULTS = Path.of("bench/target/results");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private Comparison() {}

  /** Takes the contenders to measure, by default all. The others keep their last figures. */
  public static void main(String[] names) throws IOException, InterruptedException {
    List<Contender> chosen =
        Stream.of(names).map(name -> Contender.valueOf(name.toUpperCase(Locale.ROOT))).toList();
    Files.createDirectories(RESULTS);
    Map<Contender, Figures> figures = new EnumMap<>(Contender.class);
    for (Contender contender : Contender.values()) {
      File file = RESULTS.resolve(contender + ".json").toFile();
      if (!contender.isAvailable()) {
        System.err.printf(
            "%s is left out, since %s is not set.%n", contender.title, contender.variable);
      } else if (chosen.isEmpty()
          || chosen.contains(contender)
          || (contender == contender.baseline() && !file.exists())) {
        measure(contender, file);
      }
      if (file.exists()) {
        figures.put(contender, new ObjectMapper().readValue(file, Figures.class));
      }
    }
    String tables = new Tables(figures).markdown(commandMillis());
    Files.writeString(RESULTS.resolve("comparison.md"), tables);
    new Chart(figures).write(RESULTS.resolve("comparison.png"));
    System.out.println(tables);
    System.err.println("The tables and the chart are in " + RESULTS + ".");
  }

  private static void measure(Contender contender, File file)
      throws IOException, InterruptedException {
    System.err.println("Measuring " + contender.title + ".");
    Process trial =
        new ProcessBuilder(
                JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                Trial.class.getName(),
                contender.name(),
                file.getPath())
            .inheritIO()
            .start();
    Measures.expect(trial.waitFor(), 0);
  }

  /** The median time of each whole command, an empty Java program first. */
  private static Map<String, Double> commandMillis() {
    Map<String, Double> millis = new LinkedHashMap<>();
    millis.put(
        "`java`, an empty class",
        medianMillis(JAVA, "-cp", absolute("bench/target/classes"), Empty.class.getName()));
    for (String file : List.of("hello.js", "hello.py")) {
      String path = absolute("examples/" + file);
      millis.put("`./cloche run " + file + "`", medianMillis(absolute("cloche"), "run", path));
      millis.put(
          "`java -jar cloche.jar run " + file + "`",
          medianMillis(JAVA, "-jar", absolute("server/target/cloche.jar"), "run", path));
    }
    return millis;
  }

  private static double medianMillis(String... command) {
    Measures.sortedMillis(Duration.ZERO, () -> Processes.outputOf(command));
    return Measures.percentile(
        Measures.sortedMillis(Duration.ofSeconds(3), () -> Processes.outputOf(command)), 50);
  }

  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().toString();
  }

  /** The least that a JVM can run. */
  public static final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
  }
}
