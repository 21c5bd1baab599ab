package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.NotGrantedException;
import dev.cloche.Summary;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.job.Placement;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Directory;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives tenants containers from the backend, within their quotas. */
public final class Leases {
  /** Time for a job that has timed out to be collected, before its container goes. */
  private static final Duration COLLECTING_TIME = Duration.ofSeconds(30);

  private final Backend backend;
  private final Facilities facilities;
  private final Languages languages;
  private final @Nullable SharedWorkspaces shared;

  /** Takes also what gives a workspace that another sandbox has opened its settings. */
  public Leases(
      Backend backend,
      Languages languages,
      Registry registry,
      HandlerThreads handlers,
      ActionLog log,
      HeapBudget budget,
      Function<Directory.Listing, JobSpec> settingsOf) {
    this.backend = backend;
    this.languages = languages;
    facilities =
        new Facilities(registry, new OwnThreads("cloche-container"), handlers, log, budget);
    shared =
        backend
            .directory()
            .map(directory -> new SharedWorkspaces(facilities, directory, settingsOf))
            .orElse(null);
  }

  /** Starts whatever goes on without being asked for. */
  public void open() {
    backend.open();
    if (shared != null) {
      shared.open();
    }
  }

  /** Starts a workspace's container, and waits for it. The call's job holds its settings. */
  public WorkspaceLease openWorkspace(Call opening, Terms terms, Duration longest) {
    String image = imageFor(opening);
    WorkspaceLease workspace;
    if (shared == null) {
      workspace =
          new WorkspaceLease(
              UUID.randomUUID().toString(), facilities, opening.job(), image, terms, longest);
      workspace.begin(opening.quotas().maxContainers(), backend::start);
    } else {
      workspace = shared.start(opening, image, terms, longest);
    }
    try {
      workspace.perform("open", image, container -> container);
    } catch (RuntimeException e) {
      workspace.abandon();
      throw e;
    }
    return workspace;
  }

  public Optional<WorkspaceLease> findWorkspace(Owner owner, String id) {
    return shared == null
        ? facilities.registry().find(WorkspaceLease.class, Lease.KIND, owner, id)
        : shared.find(owner, id);
  }

  public List<Summary> listWorkspaces(Page page) {
    return shared == null
        ? facilities.registry().list(WorkspaceLease.class, Lease.KIND, page)
        : shared.list(page);
  }

  /**
   * Finds what runs a language's programs in a container, or throws {@link InvalidJobException}.
   */
  public Launcher launcherOf(String language) {
    return ContainerJob.launcherOf(language, languages);
  }

  /** Waits for the closed leases' containers to go. */
  public void close() {
    if (shared != null) {
      shared.close();
    }
    facilities.threads().close(Lease.REMOVAL_TIME);
    backend.close();
  }

  Lease openForJob(Call call) {
    Duration time = call.job().limits().timeout().plus(COLLECTING_TIME);
    var lease = new JobLease(facilities, call, imageFor(call), new Lifetime(time, time));
    lease.begin(call.quotas().maxContainers(), backend::start);
    return lease;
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
