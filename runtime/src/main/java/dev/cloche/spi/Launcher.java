package dev.cloche.spi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a language's programs run in a container, on the image's own interpreter.
 *
 * <p>The files go into a folder beside {@code job.json}, which has {@code code}, {@code input} (as
 * {@link Value} text) and {@code bindings}. The command gets that folder's path and then the job's
 * arguments. Unless the program exits first, it writes {@code out/value} as {@link Value} text, or
 * {@code out/error} as an {@link ErrorReport}.
 */
public record Launcher(Map<String, byte[]> files, List<String> command) {
  /** Reads files from a folder of a jar. */
  public static Launcher of(
      Class<?> neighbour, String folder, List<String> files, List<String> command) {
    Map<String, byte[]> contents = new TreeMap<>();
    for (String name : files) {
      try (InputStream in = requireNonNull(neighbour.getResourceAsStream(folder + name), name)) {
        contents.put(name, in.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return new Launcher(contents, command);
  }
}
