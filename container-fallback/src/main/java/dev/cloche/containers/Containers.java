package dev.cloche.containers;

import static java.util.Objects.requireNonNull;

import dev.cloche.ContainerEngine;
import dev.cloche.containers.internal.ContainerBackend;
import dev.cloche.containers.internal.docker.DockerEngine;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Engine;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Locked-down containers on Docker, Podman or another {@link Platform}, for {@link
 * dev.cloche.Sandbox.Builder#containers}.
 *
 * <pre>{@code
 * Sandbox sandbox = Sandbox.builder()
 *     .containers(Containers.builder().image("default", "cloche/default").build())
 *     .quotas(Quotas.defaults().maxContainers(4))
 *     .build();
 * }</pre>
 *
 * <p>Each has no network, no capabilities, no new privileges, a read-only root and a user that is
 * not root. The engine is first contacted when one is needed, and no image is ever pulled.
 */
public final class Containers {
  private Containers() {}

  /** Returns a builder with every default. */
  public static Builder builder() {
    return new Builder();
  }

  /** The operator's settings. A bad value is an {@link IllegalArgumentException} at once. */
  public static final class Builder {
    private static final long MIB = 1 << 20;

    private final Map<String, String> images = new LinkedHashMap<>();
    private @Nullable String engine;
    private @Nullable String runtime;
    private @Nullable Engine platform;
    private int warmCount;
    private long memoryBytes = 1024 * MIB;
    private long diskBytes = 512 * MIB;
    private double cpus = 1;
    private int maxProcesses = 256;
    private InetSocketAddress previewAddress =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private @Nullable String previewUrl;

    private Builder() {}

    /**
     * Sets the engine's address, such as {@code unix:///var/run/docker.sock}. The default is that
     * of the {@code docker} command.
     */
    public Builder engine(String address) {
      check(
          address.matches("(unix|tcp)://\\S+"),
          "the engine's address must begin with unix:// or tcp://");
      engine = address;
      return this;
    }

    /**
     * Has containers run somewhere other than on Docker. The sandbox closes it.
     *
     * @throws IllegalArgumentException if it is not one of Cloche's own
     */
    public Builder platform(Platform platform) {
      check(platform instanceof Engine, "the platform must come from Kubernetes.builder()");
      this.platform = (Engine) platform;
      return this;
    }

    /**
     * Keeps so many containers started ahead of their jobs. Each still serves only one, and a job
     * no longer waits for its container's removal. The default is 0.
     */
    public Builder warm(int containers) {
      check(containers >= 0 && containers <= 1000, "warm must be from 0 to 1000");
      warmCount = containers;
      return this;
    }

    /**
     * Names an image that jobs may pick with {@code containerImage}. The first is their default;
     * with none it is {@code cloche/default}.
     */
    public Builder image(String name, String image) {
      check(
          !name.isBlank() && image.matches("\\w[\\w./:@-]*"),
          "an image needs a name, and a reference such as node:24");
      images.put(name, image);
      return this;
    }

    /**
     * Sets the OCI runtime, such as {@code runsc} for gVisor, or on Kubernetes the {@code
     * runtimeClassName}. The default is the engine's.
     */
    public Builder runtime(String name) {
      runtime = requireNonNull(name, "name");
      return this;
    }

    /**
     * Caps a container's memory, its files included. A job's own limit may be lower. The default is
     * 1 GiB.
     */
    public Builder memoryBytes(long bytes) {
      check(bytes >= 8 * MIB, "memoryBytes must be at least 8 MiB");
      memoryBytes = bytes;
      return this;
    }

    /**
     * Caps {@code /work}, and apart from it {@code /tmp}. A job's own limit may be lower. The
     * default is 512 MiB.
     */
    public Builder diskBytes(long bytes) {
      check(bytes >= MIB, "diskBytes must be at least 1 MiB");
      diskBytes = bytes;
      return this;
    }

    /** Caps the processors that a container keeps busy. The default is 1. */
    public Builder cpus(double cpus) {
      check(cpus >= 0.01 && cpus <= 1024, "cpus must be from 0.01 to 1024");
      this.cpus = cpus;
      return this;
    }

    /**
     * Caps a container's processes and threads. The default is 256, the least that gVisor needs.
     */
    public Builder maxProcesses(int processes) {
      check(processes >= 32, "maxProcesses must be at least 32");
      maxProcesses = processes;
      return this;
    }

    /** Sets where previews are served. The default is a free port on loopback. */
    public Builder previewAddress(InetSocketAddress address) {
      check(!address.isUnresolved(), "the previews' address cannot be resolved");
      previewAddress = address;
      return this;
    }

    /**
     * Sets the previews' public URL, with a star for each one's name, such as {@code
     * https://*.preview.example}. The default is {@code http://*.localhost} with their port.
     */
    public Builder previewUrl(String pattern) {
      check(
          pattern.matches("https?://\\*(\\.[A-Za-z0-9-]+)+(:\\d{1,5})?"),
          "the previews' URL must be like https://*.preview.example");
      previewUrl = pattern;
      return this;
    }

    /** Returns what one sandbox takes, and closes. */
    public ContainerEngine build() {
      var named =
          new LinkedHashMap<>(images.isEmpty() ? Map.of("default", "cloche/default") : images);
      check(
          platform == null || engine == null,
          "containers run on an engine or a platform, and not both");
      return new ContainerBackend(
          platform == null ? new DockerEngine(engine) : platform,
          new ContainerBackend.Options(
              named,
              new Confinement(runtime, memoryBytes, diskBytes, cpus, maxProcesses),
              warmCount,
              previewAddress,
              previewUrl));
    }

    private static void check(boolean holds, String problem) {
      if (!holds) {
        throw new IllegalArgumentException(problem);
      }
    }
  }
}
