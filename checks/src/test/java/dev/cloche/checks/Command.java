package dev.cloche.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What came of running a process. Its standard error is among its output. */
public record Command(int status, String output) {
  public static final Path ROOT = Path.of(System.getProperty("cloche.root"));
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  public static final String CLASS_PATH = System.getProperty("java.class.path");

  /** The {@code cloche} command, from this build's classes. */
  public static final List<String> CLOCHE =
      List.of(JAVA, "-cp", CLASS_PATH, "dev.cloche.server.internal.cli.Main");

  public static Command run(Path folder, List<String> start, String... more) throws IOException {
    var builder =
        new ProcessBuilder(Stream.concat(start.stream(), Stream.of(more)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C.UTF-8");
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Command(process.onExit().join().exitValue(), output);
  }

  /**
   * Runs a script, in which {@code cloche} is a function. It is a file so that no locale garbles
   * it.
   */
  public static Command shell(Path folder, String script) throws IOException {
    Path file = Files.createTempFile(Path.of("target").toAbsolutePath(), "script", ".sh");
    Files.writeString(
        file, "set -e; command=(\"$@\"); cloche() { \"${command[@]}\" \"$@\"; }\n" + script);
    return run(folder, List.of("bash", file.toString()), CLOCHE.toArray(String[]::new));
  }

  public String succeeded() {
    assertThat(status).as(output).isZero();
    return output;
  }
}
