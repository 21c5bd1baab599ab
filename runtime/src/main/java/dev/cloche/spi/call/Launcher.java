package dev.cloche.spi.call;

import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a language's programs run in a container, on the image's own interpreter.
 *
 * <p>The files go into a folder beside {@code job.json}, which has {@code code}, {@code input} (as
 * {@link Value} text), {@code language}, {@code bindings} and {@code scriptPath} (empty unless it
 * is a script). The command gets that folder's path and then the job's arguments. Unless the
 * program exits first, it writes {@code out/value} as {@link Value} text, or {@code out/error} as
 * an {@link ErrorReport}. What it displays is {@code out/displays}, a line each.
 *
 * <p>If there are bindings, it writes requests to the pipe {@code calls}, a line each. Each line of
 * the pipe {@code replies} is a request's number, from 0, then a space and the reply.
 *
 * <p>If the job has {@code isCell}, the command is an interpreter. Each line of its folder's pipe
 * {@code cells} names the folder of a job, which also has {@code args}, {@code env} and {@code
 * directory}, and the pipes {@code stdin}, {@code stdout} and {@code stderr}. After each it writes
 * the exit code, a space and that line to its own pipe {@code endings}.
 */
public record Launcher(String language, Map<String, byte[]> files, List<String> command) {
  /** The program that it runs, such as {@code node}. */
  public String name() {
    return command.get(0);
  }

  /** Reads files from a folder of a jar. */
  public static Launcher of(
      String language,
      Class<?> neighbour,
      String folder,
      List<String> files,
      List<String> command) {
    Map<String, byte[]> contents = new TreeMap<>();
    for (String name : files) {
      contents.put(name, Resources.bytes(neighbour, folder + name));
    }
    return new Launcher(language, contents, command);
  }
}
