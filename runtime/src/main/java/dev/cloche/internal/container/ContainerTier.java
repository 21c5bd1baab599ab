package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Loan;

/** Runs calls in containers: a workspace's, or else one that is made for the call alone. */
public final class ContainerTier implements ExecutionTier {
  private static final long MIN_MEMORY_BYTES = 8 << 20;

  private final Languages languages;
  private final Leases leases;

  public ContainerTier(Languages languages, Leases leases) {
    this.languages = languages;
    this.leases = leases;
  }

  @Override
  public void start(Call call, Loan loan, Sequel sequel) {
    ContainerJob job = ContainerJob.of(call, languages);
    call.meter().start();
    call.meter().leaveProcessors();
    Lease lease = loan instanceof WorkspaceLease.Use use ? use.workspace() : leaseFor(call);
    try {
      lease.start(new ContainerRun(job, lease, sequel));
    } catch (RuntimeException refusal) {
      if (lease instanceof JobLease) {
        lease.close();
      }
      throw refusal;
    }
  }

  private Lease leaseFor(Call call) {
    if (call.job().limits().memoryBytes() < MIN_MEMORY_BYTES) {
      throw new InvalidJobException("limits.memoryBytes", "must be at least 8 MiB in a container");
    }
    return leases.openForJob(call);
  }
}
