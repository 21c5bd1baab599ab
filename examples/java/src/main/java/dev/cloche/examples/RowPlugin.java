package dev.cloche.examples;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.PreparedProgram;
import dev.cloche.Result;
import dev.cloche.RowResult;
import dev.cloche.Sandbox;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Passes each line of a file through the function {@code transform} of a customer's JavaScript, and
 * writes a line of JSON for each. Memory does not grow with the file.
 */
public final class RowPlugin {
  /** A batch is one call, so its limits cover all the rows. */
  private static final Duration TIME = Duration.ofMinutes(30);

  private RowPlugin() {}

  /** Takes the plug-in, the input and the output. */
  public static void main(String[] args) throws IOException {
    try (Sandbox sandbox = Sandbox.create()) {
      Result batch = run(sandbox, Path.of(args[0]), Path.of(args[1]), Path.of(args[2]));
      batch
          .error()
          .ifPresent(
              error -> {
                throw new IllegalStateException("the plug-in did not finish: " + error);
              });
    }
  }

  /** Returns how the batch ended. A row that fails has its error in the output. */
  public static Result run(Sandbox sandbox, Path plugin, Path input, Path output)
      throws IOException {
    Job job =
        Job.javascript(Files.readString(plugin))
            .limits(Limits.defaults().timeout(TIME).compute(TIME));
    try (PreparedProgram program = sandbox.prepare(job);
        Stream<String> lines = Files.lines(input);
        BufferedWriter out = Files.newBufferedWriter(output)) {
      return program.batch("transform", lines, row -> write(row, out));
    }
  }

  private static void write(RowResult row, BufferedWriter out) {
    try {
      out.append(row.toJson()).append('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
