package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The standard streams and the environment of the command.
 *
 * @param isProcesses whether the streams are the process's own
 */
record Terminal(
    InputStream in,
    PrintStream out,
    PrintStream err,
    Map<String, String> environment,
    boolean isProcesses) {
  Terminal(InputStream in, PrintStream out, PrintStream err, Map<String, String> environment) {
    this(in, out, err, environment, false);
  }

  Terminal(InputStream in, PrintStream out, PrintStream err) {
    this(in, out, err, System.getenv());
  }

  static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.getenv(),
        true);
  }

  /** Whether a person types and reads. */
  @SuppressWarnings(
      "SystemConsoleNull") // JLine tells a pipe by itself on the JDKs where this does not.
  boolean isInteractive() {
    return isProcesses && System.console() != null;
  }

  /** Standard input, with no byte-order mark. */
  Stream<String> lines() {
    return new BufferedReader(new InputStreamReader(in, UTF_8))
        .lines()
        .map(line -> line.startsWith("\uFEFF") ? line.substring(1) : line);
  }
}
