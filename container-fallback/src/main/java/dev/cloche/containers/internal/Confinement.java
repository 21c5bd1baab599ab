package dev.cloche.containers.internal;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import dev.cloche.ContainerException;
import dev.cloche.Limits;
import dev.cloche.spi.call.JobFiles;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a container is denied. */
public record Confinement(
    @Nullable String runtime, long memoryBytes, long diskBytes, double cpus, int maxProcesses) {
  static final String GUEST_USER = "1000:1000";

  /** Cloche's own processes have another user, so that the guest cannot signal or trace them. */
  static final String SUPERVISOR_USER = "65534:65534";

  static final String WORK = "/work";

  /** Holds each task's program and outcome. */
  static final String CONTROL = "/run/cloche";

  private static final int PAGE_BYTES = 4096;

  /** The same, lowered to a job's limits. */
  Confinement within(@Nullable Limits limits) {
    return limits == null
        ? this
        : new Confinement(
            runtime,
            Math.min(memoryBytes, limits.memoryBytes()),
            Math.min(diskBytes, roomFor(limits.fileBytes())),
            cpus,
            maxProcesses);
  }

  /** Takes the volumes that the image declares, which would otherwise be on the host's disk. */
  HostConfig hostConfig(Collection<String> volumes) {
    Map<String, String> disks = new HashMap<>();
    volumes.forEach(volume -> disks.put(cleanPathOf(volume), disk(1 << 20)));
    disks.putAll(
        Map.of(WORK, disk(diskBytes), "/tmp", disk(diskBytes), CONTROL, disk(memoryBytes)));
    return HostConfig.newHostConfig()
        .withNetworkMode("none")
        .withCapDrop(Capability.ALL)
        .withSecurityOpts(List.of("no-new-privileges"))
        .withReadonlyRootfs(true)
        .withTmpFs(disks)
        .withShmSize(Math.min(diskBytes, 64 << 20))
        .withMemory(memoryBytes)
        .withMemorySwap(memoryBytes)
        .withNanoCPUs((long) (cpus * 1e9))
        .withPidsLimit((long) maxProcesses)
        .withRuntime(runtime)
        .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE))
        .withAutoRemove(true);
  }

  /** The engine makes a volume on its own disk unless a mount has exactly this name. */
  private static String cleanPathOf(String volume) {
    List<String> names =
        Stream.of(volume.split("/")).filter(name -> !name.matches("\\.?")).toList();
    if (!volume.startsWith("/") || names.contains("..")) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "The image's volume " + volume + " cannot be capped. Give it a plain, absolute path.");
    }
    return "/" + String.join("/", names);
  }

  /** Each file takes whole pages. The exact limit is checked as the files are collected. */
  private static long roomFor(long fileBytes) {
    return fileBytes
        + Math.max(1 << 20, Math.min(fileBytes, (long) PAGE_BYTES * JobFiles.MAX_ENTRIES / 2));
  }

  private static String disk(long bytes) {
    return "rw,exec,nosuid,nodev,uid=1000,gid=1000,size=%s,nr_inodes=%s"
        .formatted(bytes, Math.max(1024, bytes / 1024));
  }
}
