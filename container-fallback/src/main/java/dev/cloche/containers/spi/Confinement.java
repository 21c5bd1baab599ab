package dev.cloche.containers.spi;

import dev.cloche.Limits;
import dev.cloche.spi.call.JobFiles;
import org.jspecify.annotations.Nullable;

/** What a container may use. Its only writable places are in memory. */
public record Confinement(
    @Nullable String runtime, long memoryBytes, long diskBytes, double cpus, int maxProcesses) {
  /** The working directory. */
  public static final String WORK = "/work";

  /** Holds each task's program and outcome. */
  public static final String CONTROL = "/run/cloche";

  private static final int PAGE_BYTES = 4096;

  /** The same, lowered to a job's limits. */
  public Confinement within(@Nullable Limits limits) {
    return limits == null
        ? this
        : new Confinement(
            runtime,
            Math.min(memoryBytes, limits.memoryBytes()),
            Math.min(diskBytes, roomFor(limits.fileBytes())),
            cpus,
            maxProcesses);
  }

  /** The size of {@code /dev/shm}. */
  public long sharedMemoryBytes() {
    return Math.min(diskBytes, 64 << 20);
  }

  /** Each file takes whole pages. The exact limit is checked as the files are collected. */
  private static long roomFor(long fileBytes) {
    return fileBytes
        + Math.max(1 << 20, Math.min(fileBytes, (long) PAGE_BYTES * JobFiles.MAX_ENTRIES / 2));
  }
}
