package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;

/**
 * Loads the classes that {@code cloche run} usually needs, for the launcher's class-data archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    try (Sandbox sandbox = Sandbox.create()) {
      for (String language : sandbox.languages()) {
        var program = new ByteArrayInputStream("inputs = [0.5]".getBytes(UTF_8));
        Main.execute(
            new Terminal(program, nowhere, nowhere),
            "run",
            "-",
            "--lang",
            language,
            "--input",
            "{}");
      }
      sandbox.warmUp(Duration.ofSeconds(2));
    }
  }
}
