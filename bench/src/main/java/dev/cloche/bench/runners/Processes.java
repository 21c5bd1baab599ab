package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.bench.Measures;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Starts native programs, in the folder that has the {@link SalesFile}. */
public final class Processes {
  private Processes() {}

  /** Runs a command to its end, and returns what it printed. */
  public static String outputOf(String... command) {
    try {
      Process process = start(command);
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      Measures.expect(process.onExit().join().exitValue(), 0);
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a command that prints a line once it is ready, and ends when its input does. */
  static AutoCloseable waiting(String... command) throws IOException {
    Process process = start(command);
    Measures.expect(process.inputReader(UTF_8).readLine(), "ready");
    return () -> {
      process.getOutputStream().close();
      process.waitFor();
    };
  }

  static Process start(String... command) throws IOException {
    return new ProcessBuilder(command)
        .directory(SalesFile.FOLDER.toFile())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
