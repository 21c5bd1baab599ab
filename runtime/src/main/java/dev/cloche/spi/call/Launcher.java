package dev.cloche.spi.call;

import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a language's programs run in a container, on the image's own interpreter.
 *
 * <p>The files go into a folder beside {@code job.json}, which has {@code code}, {@code input} (as
 * {@link Value} text), {@code bindings} and {@code scriptPath} (empty unless it is a script). The
 * command gets that folder's path and then the job's arguments. Unless the program exits first, it
 * writes {@code out/value} as {@link Value} text, or {@code out/error} as an {@link ErrorReport}.
 */
public record Launcher(Map<String, byte[]> files, List<String> command) {
  /** Reads files from a folder of a jar. */
  public static Launcher of(
      Class<?> neighbour, String folder, List<String> files, List<String> command) {
    Map<String, byte[]> contents = new TreeMap<>();
    for (String name : files) {
      contents.put(name, Resources.bytes(neighbour, folder + name));
    }
    return new Launcher(contents, command);
  }
}
