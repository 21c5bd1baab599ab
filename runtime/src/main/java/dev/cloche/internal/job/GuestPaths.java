package dev.cloche.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.support.Units;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Checks the paths that a caller gives for a guest's files. */
public final class GuestPaths {
  private static final int MAX_NAME_BYTES = 255;
  private static final int MAX_PATH_BYTES = 1024;

  private GuestPaths() {}

  /** Returns a file's path in the working directory, without {@code ./} or doubled slashes. */
  public static String ofFile(String path) {
    String clean = clean(path, "files");
    if (path.startsWith("/") || path.endsWith("/") || clean.isEmpty()) {
      throw new InvalidJobException(
          "files", "'" + path + "' must name a file, relative to the working directory");
    }
    return clean;
  }

  /** Returns a copy of some files, under their {@linkplain #ofFile clean paths}. */
  public static Map<String, byte[]> cleaned(Map<String, byte[]> files) {
    Map<String, byte[]> copy = new HashMap<>();
    files.forEach((path, bytes) -> copy.put(ofFile(path), bytes.clone()));
    return copy;
  }

  /** Returns a folder's absolute path. A relative one is in the working directory. */
  public static String ofFolder(String path) {
    return "/" + clean(path.startsWith("/") ? path : "work/" + path, "folders");
  }

  /** Refuses files that cannot all exist, or that are past a limit. */
  public static void check(JobFiles files, Limits limits) {
    long bytes = 0;
    Set<String> folders = new HashSet<>();
    for (var file : files.contents().entrySet()) {
      bytes += file.getValue().length;
      String path = file.getKey();
      for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
        String folder = path.substring(0, slash);
        if (folders.add(folder) && files.contents().containsKey(folder)) {
          throw new InvalidJobException("files", "'" + folder + "' is both a file and a folder");
        }
      }
      if (files.contents().size() + folders.size() > JobFiles.MAX_ENTRIES / 2) {
        throw new InvalidJobException(
            "files", "there are more than " + JobFiles.MAX_ENTRIES / 2 + " files and folders");
      }
    }
    if (bytes > limits.fileBytes()) {
      throw new InvalidJobException(
          "files",
          "they hold "
              + Units.bytes(bytes)
              + ", but limits.fileBytes is "
              + Units.bytes(limits.fileBytes()));
    }
  }

  private static String clean(String path, String field) {
    if (path.getBytes(UTF_8).length > MAX_PATH_BYTES) {
      throw new InvalidJobException(field, "a path is longer than " + MAX_PATH_BYTES + " bytes");
    }
    var clean = new StringJoiner("/");
    for (String name : path.split("/", -1)) {
      if (name.equals("..")
          || name.contains("\\")
          || name.contains("\0")
          || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
        throw new InvalidJobException(
            field,
            "'"
                + path
                + "' may not have '..', a backslash, NUL, or a name over "
                + MAX_NAME_BYTES
                + " bytes");
      }
      if (!name.isEmpty() && !name.equals(".")) {
        clean.add(name);
      }
    }
    return clean.toString();
  }
}
