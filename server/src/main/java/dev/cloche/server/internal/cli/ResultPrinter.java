package dev.cloche.server.internal.cli;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Status;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** Shows a call to a person: its output as it comes, then its value or its error. */
final class ResultPrinter {
  private static final int FAILED = 1;
  private static final int LIMIT_EXCEEDED = 124;

  private final Terminal terminal;
  private final DisplayPrinter displays;

  ResultPrinter(Terminal terminal, DisplayPrinter displays) {
    this.displays = displays;
    this.terminal = terminal;
  }

  static int exitStatusOf(Result result) {
    if (result.status() == Status.LIMIT_EXCEEDED) {
      return LIMIT_EXCEEDED;
    }
    // A process has eight bits of status, and a failure must not wrap round to success.
    int status = result.exitCode().orElse(FAILED) & 0xFF;
    return status == 0 && !result.isOk() ? FAILED : status;
  }

  Job streaming(Job job) {
    // A PrintStream hides its errors, but a program should stop once nothing reads its output.
    var checked =
        new FilterOutputStream(terminal.out()) {
          @Override
          public void write(byte[] bytes, int from, int length) throws IOException {
            terminal.out().write(bytes, from, length);
            if (terminal.out().checkError()) {
              throw new IOException("standard output is closed");
            }
          }
        };
    return job.stdout(checked).stderr(terminal.err());
  }

  void print(Result result) {
    String printed = result.stdout();
    if (!result.outputs().isEmpty()) {
      startLine(terminal.out(), printed);
      displays.print(result.outputs());
      printed = "";
    }
    if (!result.isOk()) {
      result
          .error()
          .filter(error -> !error.name().equals("Exit"))
          .ifPresent(error -> printError(error, result));
      return;
    }
    Object value = result.value();
    if (value != null) {
      startLine(terminal.out(), printed);
      terminal.out().println(value instanceof String text ? text : result.valueJson());
    }
  }

  /**
   * Ends output that {@link #print} has left in the middle of a line, where a prompt would follow.
   */
  void endLine(Result result) {
    if (result.outputs().isEmpty() && (!result.isOk() || result.value() == null)) {
      startLine(terminal.out(), result.stdout());
    }
  }

  private void printError(GuestError error, Result result) {
    startLine(terminal.err(), result.stderr());
    terminal.err().println(error);
    if (error.stack() != null && !error.toString().startsWith(error.stack().strip())) {
      terminal.err().println(error.stack());
    }
  }

  private static void startLine(PrintStream stream, String printed) {
    if (!printed.isEmpty() && !printed.endsWith("\n")) {
      stream.println();
    }
  }
}
