package dev.cloche.bench.density;

import dev.cloche.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The density benchmarks. Each has a JVM of its own, whose only flag is the size of its heap. */
public enum Scenario {
  SESSIONS("6g"),
  AWAITING("2g"),
  RESUME("6g"),
  BATCH("256m"),
  FAIRNESS("6g"),
  FLOOD("512m");

  private static final String CHILD = "--child";

  private final String heap;

  Scenario(String heap) {
    this.heap = heap;
  }

  /** Takes the names of the scenarios to run. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 2 && args[0].equals(CHILD)) {
      try (Sandbox sandbox = Sandbox.create()) {
        valueOf(args[1]).run(sandbox);
      }
      return;
    }
    Stream<Scenario> chosen = Stream.of(args).map(name -> valueOf(name.toUpperCase(Locale.ROOT)));
    for (Scenario scenario : args.length == 0 ? List.of(values()) : chosen.toList()) {
      scenario.fork();
    }
  }

  private void run(Sandbox sandbox) {
    switch (this) {
      case SESSIONS -> LiveSessions.weigh(sandbox);
      case AWAITING -> AwaitingCalls.run(sandbox);
      case RESUME -> LiveSessions.timeResuming(sandbox);
      case BATCH -> LargeBatch.run(sandbox);
      case FAIRNESS -> Neighbours.timeBesideAHog(sandbox);
      case FLOOD -> Neighbours.flood(sandbox);
    }
  }

  private void fork() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process child =
        new ProcessBuilder(
                java,
                "-Xmx" + heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                classPath,
                Scenario.class.getName(),
                CHILD,
                name())
            .inheritIO()
            .start();
    if (child.waitFor() != 0) {
      throw new IllegalStateException(this + " failed");
    }
  }
}
