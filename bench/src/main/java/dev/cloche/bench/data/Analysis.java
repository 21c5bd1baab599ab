package dev.cloche.bench.data;

import static dev.cloche.bench.Measures.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.bench.Measures;
import dev.cloche.bench.runners.Processes;
import dev.cloche.bench.runners.SalesFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sets the data libraries beside a native process that has the same versions of them. */
public final class Analysis {
  private static final int ROUNDS = 5;
  private static final int SESSIONS = 1000;
  private static final Duration WINDOW = Duration.ofSeconds(3);
  private static final Duration WARM_UP = Duration.ofSeconds(30);

  /** Prints the least time of a program in a process that has already run it. */
  private static final String REPEAT =
      "import sys, timeit; print(1000 * min(timeit.repeat(sys.argv[1], number=1, repeat=6)))";

  private final Sandbox sandbox;
  private final String python;

  private Analysis(Sandbox sandbox, String python) {
    this.sandbox = sandbox;
    this.python = python;
  }

  /** Takes the bundle's jar, and the native Python. */
  public static void main(String[] args) throws IOException {
    Files.createDirectories(SalesFile.FOLDER);
    Files.writeString(SalesFile.FOLDER.resolve("sales-10mb.csv"), SalesFile.table(10_000_000));
    Path bundle = Path.of(args[0]);
    try (Sandbox sandbox =
        Sandbox.builder().libraries(Libraries.of("python").add(bundle)).build()) {
      var analysis = new Analysis(sandbox, args[1]);
      System.out.println("| Program | Cloche | New process | Ratio | Warm process | Ratio |");
      for (String name : List.of("sum", "chart", "csv")) {
        analysis.time(name);
      }
      analysis.weighSessions();
    }
    ServerStart.compare(bundle);
  }

  private void time(String name) throws IOException {
    String code;
    try (InputStream in =
        requireNonNull(Analysis.class.getResourceAsStream("/analysis/" + name + ".py"))) {
      code = new String(in.readAllBytes(), UTF_8);
    }
    String expected = Processes.outputOf(python, "-c", code);
    Job job =
        name.equals("csv") ? Job.python(code).folder(SalesFile.FOLDER, ".") : Job.python(code);
    Runnable call = () -> expect(sandbox.run(job).stdout(), expected);
    Measures.sortedMillis(WARM_UP, call);

    double cloche = Double.MAX_VALUE;
    double fresh = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      cloche = Math.min(cloche, medianMillis(call));
      fresh =
          Math.min(
              fresh, medianMillis(() -> expect(Processes.outputOf(python, "-c", code), expected)));
    }
    List<String> lines = Processes.outputOf(python, "-c", REPEAT, code).lines().toList();
    double warm = Double.parseDouble(lines.get(lines.size() - 1));
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.0f | %.3f | %.1f | %.1f |%n",
        name,
        cloche,
        fresh,
        cloche / fresh,
        warm,
        cloche / warm);
  }

  private void weighSessions() {
    Job setup =
        Job.python(
            "import pandas as pd\ntable = pd.DataFrame({'id': [inputs] * 100, 'n': range(100)})");
    long before = Measures.liveHeapBytes();
    List<Session> sessions = new ArrayList<>();
    for (int id = 0; id < SESSIONS; id++) {
      sessions.add(sandbox.session("python").open());
      expect(sessions.get(id).run(setup.input(id)).status(), Status.OK);
      expect(sessions.get(id).run("table.id.sum()").value(), 100 * id);
    }
    System.out.printf(
        Locale.ROOT,
        "%,d idle sessions: %.0f KiB each%n",
        SESSIONS,
        (Measures.liveHeapBytes() - before) / 1024.0 / SESSIONS);
    sessions.forEach(Session::close);
  }

  private static double medianMillis(Runnable work) {
    return Measures.percentile(Measures.sortedMillis(WINDOW, work), 50);
  }
}
