package dev.cloche.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The machine's own CPython: {@code python3}, or what the variable {@code PYTHON} names. */
@State(Scope.Benchmark)
public class NativePython {
  private static final String COMMAND =
      Objects.requireNonNullElse(System.getenv("PYTHON"), "python3");

  /** Runs each line of input as a program in fresh globals. Workloads print one line. */
  private static final String SERVER =
      "import sys\nfor line in sys.stdin: exec(bytes.fromhex(line), {})";

  private final Process server = start("-u", "-c", SERVER);
  private final PrintWriter programs = new PrintWriter(server.outputWriter(UTF_8), true);
  private final BufferedReader output = server.inputReader(UTF_8);

  /** Runs a program in a process of its own. */
  static String outputOfNewProcess(String code) throws IOException, InterruptedException {
    Process process = start("-c", code);
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return printed;
  }

  /** Runs a program in the one process, so that its start-up is not counted. */
  String outputOf(String code) throws IOException {
    programs.println(HexFormat.of().formatHex(code.getBytes(UTF_8)));
    return output.readLine() + "\n";
  }

  /** Ends the process. */
  @TearDown
  public void close() {
    server.destroy();
  }

  private static Process start(String... arguments) {
    try {
      return new ProcessBuilder(Stream.concat(Stream.of(COMMAND), Stream.of(arguments)).toList())
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
