package dev.cloche.spi.call;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The files that a job was given. Immutable, and nothing writes to the arrays.
 *
 * @param contents files by their clean path in the working directory
 * @param folders the real paths of granted folders, by their clean absolute path in the guest
 */
public record JobFiles(SortedMap<String, byte[]> contents, SortedMap<String, Path> folders) {
  /** The most files and folders that a call may be given and make together. */
  public static final int MAX_ENTRIES = 20_000;

  /** No files. */
  public static final JobFiles NONE =
      new JobFiles(Collections.emptySortedMap(), Collections.emptySortedMap());

  /** These with more files, which replace any at the same path. */
  public JobFiles withContents(Map<String, byte[]> more) {
    var all = new TreeMap<>(contents);
    all.putAll(more);
    return new JobFiles(all, folders);
  }

  /** These with one more folder. */
  public JobFiles withFolder(String guestPath, Path folder) {
    var all = new TreeMap<>(folders);
    all.put(guestPath, folder);
    return new JobFiles(contents, all);
  }
}
