package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.NotGrantedException;
import dev.cloche.Summary;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.job.Placement;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Gives tenants containers from the backend, within their quotas. */
public final class Leases {
  /** Time for a job that has timed out to be collected, before its container goes. */
  private static final Duration COLLECTING_TIME = Duration.ofSeconds(30);

  private final Backend backend;
  private final Registry registry;
  private final HandlerThreads handlers;
  private final ActionLog log;
  private final HeapBudget budget;
  private final OwnThreads threads = new OwnThreads("cloche-container");

  public Leases(
      Backend backend,
      Registry registry,
      HandlerThreads handlers,
      ActionLog log,
      HeapBudget budget) {
    this.budget = budget;
    this.backend = backend;
    this.registry = registry;
    this.handlers = handlers;
    this.log = log;
  }

  /** Starts a workspace's container, and waits for it. The call's job holds its settings. */
  public WorkspaceLease openWorkspace(Call opening, Terms terms, Duration longest) {
    String image = imageFor(opening);
    var workspace =
        new WorkspaceLease(
            registry, threads, handlers, log, budget, opening, image, terms, longest);
    start(workspace, opening);
    try {
      workspace.perform("open", image, container -> container);
    } catch (RuntimeException e) {
      workspace.closeAndWait();
      throw e;
    }
    return workspace;
  }

  public Optional<WorkspaceLease> findWorkspace(Owner owner, String id) {
    return registry.find(WorkspaceLease.class, Lease.KIND, owner, id);
  }

  public List<Summary> listWorkspaces(Page page) {
    return registry.list(WorkspaceLease.class, Lease.KIND, page);
  }

  /** Waits for the closed leases' containers to go. */
  public void close() {
    threads.close(Lease.REMOVAL_TIME);
    backend.close();
  }

  Lease openForJob(Call call) {
    Duration time = call.job().limits().timeout().plus(COLLECTING_TIME);
    var lease =
        new JobLease(registry, threads, handlers, call, imageFor(call), new Lifetime(time, time));
    start(lease, call);
    return lease;
  }

  private void start(Lease lease, Call call) {
    registry.add(lease, call.quotas().maxContainers());
    try {
      lease.startContainer(backend);
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  private String imageFor(Call call) {
    if (call.quotas().maxContainers() == 0) {
      throw new NotGrantedException("the tenant is not granted containers");
    }
    List<String> images = backend.images();
    Placement.ImageChoice choice = call.job().placement().image();
    if (choice == null) {
      return images.get(0);
    }
    if (!images.contains(choice.name())) {
      throw new InvalidJobException(choice.field(), "must be one of: " + String.join(", ", images));
    }
    return choice.name();
  }
}
