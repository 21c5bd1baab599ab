package dev.cloche.containers.internal.docker;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.Ulimit;
import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a container is denied, in Docker's terms. */
final class HostConfigs {
  private static final int GVISOR_THREADS = 512;
  private static final int GVISOR_THREADS_A_PROCESS = 8;

  private HostConfigs() {}

  /** Takes the volumes that the image declares, which would otherwise be on the host's disk. */
  static HostConfig of(Box.Spec spec, Collection<String> volumes, boolean isPodman) {
    Confinement caps = spec.caps();
    Map<String, String> disks = new HashMap<>();
    volumes.forEach(volume -> disks.put(cleanPathOf(volume), disk(1 << 20, isPodman)));
    spec.disks().forEach((path, bytes) -> disks.put(path, disk(bytes, isPodman)));
    return cappingProcesses(caps)
        .withNetworkMode("none")
        .withCapDrop(Capability.ALL)
        .withSecurityOpts(List.of("no-new-privileges"))
        .withReadonlyRootfs(true)
        .withTmpFs(disks)
        .withShmSize(caps.sharedMemoryBytes())
        .withMemory(caps.memoryBytes())
        .withMemorySwap(caps.memoryBytes())
        .withNanoCPUs((long) (caps.cpus() * 1e9))
        .withRuntime(caps.runtime())
        .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE))
        .withAutoRemove(true);
  }

  /**
   * The host's cap counts gVisor's own threads, and reaching it ends the container. So gVisor is
   * given the guest's cap. Under any other runtime that limit would be shared by all containers.
   */
  private static HostConfig cappingProcesses(Confinement caps) {
    long most = caps.maxProcesses();
    String runtime = caps.runtime();
    return runtime != null && runtime.matches("(runsc|gvisor).*")
        ? HostConfig.newHostConfig()
            .withUlimits(List.of(new Ulimit("nproc", most, most)))
            .withPidsLimit(GVISOR_THREADS + GVISOR_THREADS_A_PROCESS * most)
        : HostConfig.newHostConfig().withPidsLimit(most);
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

  /** Podman takes neither an owner nor a cap on files, which count against memory in any case. */
  private static String disk(long bytes, boolean isPodman) {
    if (isPodman) {
      return "rw,exec,nosuid,nodev,notmpcopyup,mode=1777,size=" + bytes;
    }
    return "rw,exec,nosuid,nodev,uid=1000,gid=1000,size=%s,nr_inodes=%s"
        .formatted(bytes, Math.max(1024, bytes / 1024));
  }
}
