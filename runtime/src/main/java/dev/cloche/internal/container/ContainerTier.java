package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.SandboxFullException;
import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;
import dev.cloche.spi.container.Manner;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs calls in containers: a workspace's, or else one that is made for the call alone. */
public final class ContainerTier implements ExecutionTier {
  private static final long MIN_MEMORY_BYTES = 8 << 20;

  /**
   * While so many of a tenant's threads are in the application's callbacks, its calls are refused.
   */
  private static final int MAX_REPORTING = 32;

  private final Map<String, Integer> reporting = new ConcurrentHashMap<>();
  private final Languages languages;
  private final Leases leases;

  public ContainerTier(Languages languages, Leases leases) {
    this.languages = languages;
    this.leases = leases;
  }

  @Override
  public void start(Call call, Loan loan, Sequel sequel) {
    String tenant = call.job().tenant();
    if (reporting.getOrDefault(tenant, 0) >= MAX_REPORTING) {
      throw new SandboxFullException(
          "the tenant has " + MAX_REPORTING + " calls whose callbacks have not returned");
    }
    ContainerJob job =
        ContainerJob.of(
            call, loan instanceof Entrance entrance ? entrance.manner() : Manner.PLAIN, languages);
    call.meter().start();
    call.meter().leaveProcessors();
    Lease lease = loan instanceof Entrance entrance ? entrance.workspace() : leaseFor(call);
    try {
      lease.start(
          new ContainerRun(
              job,
              lease,
              () -> sequel.beforeEffect(Tier.CONTAINER),
              ending -> report(tenant, ending, sequel)));
    } catch (RuntimeException refusal) {
      if (lease instanceof JobLease) {
        lease.close();
      }
      throw refusal;
    }
  }

  private void report(String tenant, Ending ending, Sequel sequel) {
    reporting.merge(tenant, 1, Integer::sum);
    try {
      sequel.accept(ending);
    } finally {
      reporting.computeIfPresent(tenant, (unused, count) -> count == 1 ? null : count - 1);
    }
  }

  private Lease leaseFor(Call call) {
    if (call.job().limits().memoryBytes() < MIN_MEMORY_BYTES) {
      throw new InvalidJobException("limits.memoryBytes", "must be at least 8 MiB in a container");
    }
    return leases.openForJob(call);
  }
}
