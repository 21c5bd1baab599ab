package dev.cloche.bench.runners;

import dev.cloche.bench.Measures;
import dev.cloche.spi.support.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A benchmark program, and the output that shows that a runner really ran it. */
public record Workload(String name, String code, String expectedOutput) {
  /** The programs that each language has. */
  public static final List<String> NAMES =
      List.of(
          "fib",
          "records",
          "sieve",
          "text",
          "classes",
          "sorting",
          "library",
          "csv",
          "scheduler",
          "solver",
          "parser",
          "graph",
          "trees",
          "simulation");

  /**
   * Reads one of the {@link #NAMES}, or {@code tiny}, for the extension {@code js} or {@code py}.
   */
  public static Workload named(String name, String extension) throws IOException {
    String file = "/workloads/" + name + "." + extension;
    String code = Resources.text(Workload.class, file);
    if (name.equals("library") && extension.equals("js")) {
      code =
          "const marked = ((module, exports) => {%s\nreturn module.exports })({ exports: {} }, {});\n%s"
              .formatted(
                  Files.readString(Path.of("bench/node_modules/marked/lib/marked.umd.js")), code);
    }
    return new Workload(name, code, Resources.text(Workload.class, file + ".out"));
  }

  /** Returns an output, or throws if it is wrong. */
  public static String checked(String actual, String expected) {
    Measures.expect(actual, expected);
    return actual;
  }

  /** Runs it, and checks its output. */
  public String runOn(Runner runner) {
    try {
      return checked(runner.run(this), expectedOutput);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(name + " could not be run", e);
    }
  }

  /** Whether it reads {@link SalesFile}. */
  public boolean readsSales() {
    return name.equals("csv");
  }

  /** A script whose value is the output, for a runner that has no console. */
  String returningOutput() {
    return "var output = '', console = { log(...parts) { output += parts.join(' ') + '\\n' } };\n"
        + code
        + "\n;output";
  }
}
