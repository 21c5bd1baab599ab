package dev.cloche.spi;

import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedMap;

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
}
