package dev.cloche.spi.call;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files that a job was given. Immutable, and nothing writes to the arrays.
 *
 * @param contents files by their clean path in the working directory
 * @param folders the real paths of granted folders, by their clean absolute path in the guest
 * @param home where the working directory is to be, if not at {@code /work}
 */
public record JobFiles(
    SortedMap<String, byte[]> contents, SortedMap<String, Path> folders, @Nullable String home) {
  /** The most files and folders that a call may be given and make together. */
  public static final int MAX_ENTRIES = 20_000;

  /** No files. */
  public static final JobFiles NONE =
      new JobFiles(Collections.emptySortedMap(), Collections.emptySortedMap(), null);

  /** These with more files, which replace any at the same path. */
  public JobFiles withContents(Map<String, byte[]> more) {
    var all = new TreeMap<>(contents);
    all.putAll(more);
    return new JobFiles(all, folders, home);
  }

  /** These with one more folder. */
  public JobFiles withFolder(String guestPath, Path folder) {
    var all = new TreeMap<>(folders);
    all.put(guestPath, folder);
    return new JobFiles(contents, all, home);
  }

  /** These with the working directory at a clean absolute path. */
  public JobFiles withHome(String path) {
    return new JobFiles(contents, folders, path);
  }
}
