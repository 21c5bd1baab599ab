package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.InvalidJobException;
import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.Tier;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Placement;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What is behind a {@link dev.cloche.Workspace}: a container that outlasts its calls. */
public final class WorkspaceLease extends Lease implements Parent {
  private static final int MAX_REMEMBERED_PROCESSES = 64;

  /** A call's use of the workspace. A background process does not keep it from being idle. */
  record Use(WorkspaceLease workspace, boolean keepsBusy) implements Loan {
    @Override
    public void giveBack() {
      if (keepsBusy) {
        workspace.endUse();
      }
    }
  }

  private final HandlerThreads handlers;
  private final HeapBudget budget;
  private final ActionLog log;
  private final JobSpec settings;
  private final String image;

  /** When the container ends by itself, which is set as it starts. */
  private final Duration longest;

  private final Deque<ContainerRun> processes = new ArrayDeque<>();

  WorkspaceLease(
      Registry registry,
      OwnThreads threads,
      HandlerThreads handlers,
      ActionLog log,
      HeapBudget budget,
      Call opening,
      String image,
      Terms terms,
      Duration longest) {
    super(registry, threads, opening.job().owner(), terms);
    this.longest = longest;
    this.handlers = handlers;
    this.log = log;
    this.image = image;
    this.budget = budget;
    settings = opening.job();
  }

  /** Does something other than a job, and audits it. */
  public <T> T perform(String action, String subject, Function<Container, T> work) {
    beginUse();
    try {
      return audited(action, subject, id -> work.apply(container(this::checkOpen)));
    } finally {
      endUse();
      closeIfDead();
    }
  }

  /** Finds one of the latest background processes. */
  public synchronized Optional<ContainerRun> findProcess(String id) {
    return processes.stream().filter(process -> process.call().id().equals(id)).findAny();
  }

  @Override
  public void extend(Lifetime lifetime) {
    if (lifetime.max().compareTo(longest) > 0) {
      throw new InvalidJobException(
          "maxLifetimeMs",
          "is above the " + longest.toMillis() + " that the workspace can be extended to");
    }
    super.extend(lifetime);
  }

  @Override
  public Tier tier() {
    return Tier.CONTAINER;
  }

  @Override
  public JobSpec adopt(JobSpec job) {
    return job.with(job.identity().adoptedBy(owner()));
  }

  @Override
  public Loan lend(Call call) {
    Placement.ImageChoice choice = call.job().placement().image();
    if (choice != null && !choice.name().equals(image)) {
      throw new InvalidJobException(choice.field(), "must be the workspace's, which is " + image);
    }
    boolean keepsBusy = call.request().caller() != Request.Caller.DETACHED;
    if (keepsBusy) {
      beginUse();
    }
    return new Use(this, keepsBusy);
  }

  @Override
  synchronized void start(ContainerRun run) {
    super.start(run);
    if (run.isInBackground()) {
      if (processes.size() == MAX_REMEMBERED_PROCESSES) {
        processes.stream()
            .filter(process -> !isRunning(process))
            .findFirst()
            .ifPresent(processes::remove);
      }
      processes.add(run);
      touch();
    }
  }

  @Override
  Container.Settings settings() {
    return new Container.Settings(
        image,
        longest,
        null,
        Outbound.isGrantedTo(settings) ? this::fetch : null,
        this::touch,
        this::onDeath,
        this::reserveMemory);
  }

  @Override
  List<HostCall> endRequests() {
    return List.of();
  }

  @Override
  void afterCall() {
    closeIfDead();
  }

  @Override
  void afterRemoval(String message) {
    settings.grants().application().adoptThread();
    log.recording(new ActionLog.Action(settings, id(), "close", message, true), id -> id);
  }

  private MemoryHold reserveMemory(long bytes) {
    Account account = budget.open(settings.tenant());
    try {
      account.reserve(bytes);
    } catch (Halt noRoom) {
      throw new RefusalException(String.valueOf(noRoom.getMessage()));
    }
    return account::close;
  }

  /** Each of a workspace's requests is a call of its own, so that none is held until it ends. */
  private Map<?, ?> fetch(Map<?, ?> request) {
    String subject =
        request.get("method") + " " + String.valueOf(request.get("url")).replaceFirst("\\?.*", "");
    return audited(
        Outbound.FETCH,
        subject,
        id -> {
          var meter = new Meter(settings.tenant(), settings.limits(), budget);
          meter.start();
          var outbound = new Outbound(id, settings, meter, handlers);
          try {
            return outbound.fetch(request);
          } finally {
            outbound.close();
            meter.account().close();
          }
        });
  }

  private <T> T audited(String action, String subject, Function<String, T> work) {
    return log.recording(new ActionLog.Action(settings, id(), action, subject, false), work);
  }
}
