package dev.cloche.internal.container;

import dev.cloche.ContainerException;
import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.NotGrantedException;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.session.Lifetime;
import dev.cloche.spi.Backend;
import dev.cloche.spi.OwnThreads;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which jobs run in a container, and starts them there. */
public final class ContainerTier {
  /** The language that only containers have. */
  public static final String SHELL = "shell";

  /** Time for a job that has timed out to be collected, before its container goes. */
  private static final Duration COLLECTING_TIME = Duration.ofSeconds(30);

  private static final long MIN_MEMORY_BYTES = 8 << 20;

  final Engine engine;
  final OwnThreads threads = new OwnThreads("cloche-container");
  private final @Nullable Backend backend;

  /** Takes null for a sandbox that has no containers. */
  public ContainerTier(Engine engine, @Nullable Backend backend) {
    this.engine = engine;
    this.backend = backend;
  }

  /** Whether a job goes straight to a container. */
  public static boolean takes(JobSpec spec) {
    return !spec.needs.isEmpty() || spec.environment != null || isShell(spec);
  }

  /** Starts a job in a container of its own. */
  public ContainerCall run(JobSpec spec) {
    return run(spec, CallIds.next(), new Meter(spec.limits, engine.budget()));
  }

  /**
   * Runs again a job that its isolate could not finish, under the same id and deadline.
   *
   * @throws RuntimeException whose message says why not
   */
  public ContainerCall run(JobSpec spec, String id, Meter meter) {
    ContainerJob job = ContainerJob.of(spec, engine);
    if (spec.limits.memoryBytes() < MIN_MEMORY_BYTES) {
      throw new InvalidJobException("limits.memoryBytes", "must be at least 8 MiB in a container");
    }
    Duration time = spec.limits.timeout().plus(COLLECTING_TIME);
    var outbound = new Outbound(engine, id, spec, meter);
    Lease lease = lease(spec, new Lifetime(time, time), outbound);
    return lease.start(new ContainerCall(id, job, meter, lease, outbound, false));
  }

  /** Starts a workspace's container, and waits for it. */
  public Lease openWorkspace(JobSpec spec, Lifetime lifetime) {
    Lease lease = lease(spec, lifetime, null);
    try {
      lease.perform("open", lease.environment(), container -> container);
    } catch (RuntimeException e) {
      lease.closeAndWait();
      throw e;
    }
    return lease;
  }

  /** Starts a job in a workspace. */
  public ContainerCall runIn(Lease workspace, JobSpec spec, boolean inBackground) {
    if (spec.environment != null && !spec.environment.equals(workspace.environment())) {
      throw new InvalidJobException(
          "environment", "must be the workspace's, which is " + workspace.environment());
    }
    spec.parentId = workspace.id();
    spec.action = inBackground ? "start" : "exec";
    Limits limits = inBackground ? spec.limits.timeout(Duration.ofDays(365)) : spec.limits;
    var meter = new Meter(limits, engine.budget());
    ContainerJob job = ContainerJob.of(spec, engine);
    return workspace.start(
        new ContainerCall(CallIds.next(), job, meter, workspace, null, inBackground));
  }

  /** Waits for the closed leases' containers to go. */
  public void close() {
    threads.close(Duration.ofMinutes(1));
    if (backend != null) {
      backend.close();
    }
  }

  Backend backend() {
    if (backend == null) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "This sandbox has no container engine configured.");
    }
    return backend;
  }

  static boolean isShell(JobSpec spec) {
    return spec.language.equalsIgnoreCase(SHELL);
  }

  private Lease lease(JobSpec spec, Lifetime lifetime, @Nullable Outbound ofOnlyJob) {
    int cap = engine.quotasOf(spec.tenant).maxContainers();
    if (cap == 0) {
      throw new NotGrantedException("the tenant is not granted containers");
    }
    List<String> environments = backend == null ? List.of("default") : backend.environments();
    String environment = Objects.requireNonNullElse(spec.environment, environments.get(0));
    if (!environments.contains(environment)) {
      throw new InvalidJobException(
          "environment", "must be one of: " + String.join(", ", environments));
    }
    Lease lease =
        engine.holdings().add(new Lease(this, spec, lifetime, environment, ofOnlyJob), cap);
    lease.startContainer();
    return lease;
  }
}
