package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.InvalidJobException;
import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.container.Container;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** What is behind a {@link dev.cloche.Workspace}: a container that outlasts its calls. */
public sealed class WorkspaceLease extends Lease permits SharedLease {
  private static final int MAX_REMEMBERED_PROCESSES = 64;

  final JobSpec settings;
  final String image;

  /** When the container ends by itself, which is set as it starts. */
  private final Duration longest;

  private final Deque<ContainerRun> processes = new ArrayDeque<>();

  WorkspaceLease(
      String id,
      Facilities facilities,
      JobSpec settings,
      String image,
      Terms terms,
      Duration longest) {
    super(id, facilities, settings.owner(), terms);
    this.settings = settings;
    this.image = image;
    this.longest = longest;
  }

  static void recordClosing(ActionLog log, JobSpec settings, String id, String message) {
    settings.grants().application().adoptThread();
    log.recording(new ActionLog.Action(settings, id, "close", message, true), record -> record);
  }

  /** Does something other than a job, and audits it. */
  public <T> T perform(String action, String subject, Function<Container, T> work) {
    beginUse();
    try {
      return audited(action, subject, id -> work.apply(awaitContainer()));
    } finally {
      endUse();
      closeIfDead();
    }
  }

  /** The same for work that has no result. */
  public void act(String action, String subject, Consumer<Container> work) {
    perform(
        action,
        subject,
        container -> {
          work.accept(container);
          return container;
        });
  }

  /** Whether another JVM has started a process here, which this one can follow. */
  public boolean canFollow(String id) {
    return awaitContainer().processes().canFollow(id);
  }

  /** Finds one of the latest background processes. */
  public synchronized Optional<ContainerRun> findProcess(String id) {
    return processes.stream().filter(process -> process.processId().equals(id)).findAny();
  }

  @Override
  public void extend(Lifetime lifetime) {
    checkWithinLongest(lifetime);
    super.extend(lifetime);
  }

  final Container awaitContainer() {
    try {
      return container(this::checkOpen);
    } catch (RuntimeException e) {
      closeIfDead();
      throw e;
    }
  }

  final void checkWithinLongest(Lifetime lifetime) {
    if (lifetime.max().compareTo(longest) > 0) {
      throw new InvalidJobException(
          "maxLifetimeMs",
          "is above the " + longest.toMillis() + " that the workspace can be extended to");
    }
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
        owner().tenant(),
        image,
        longest,
        null,
        HostCallLane.hasFetch(settings) ? this::fetch : null,
        this::touch,
        this::onDeath,
        this::reserveMemory,
        settings.inputs().files().home());
  }

  @Override
  AtomicLong hostCallCount() {
    return new AtomicLong();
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
  void dispose(Container container, String message) {
    container.remove();
    recordClosing(facilities.log(), settings, id(), message);
  }

  private MemoryHold reserveMemory(long bytes) {
    Account account = facilities.budget().open(settings.tenant());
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
        HostCallLane.FETCH,
        subject,
        id -> {
          var meter = new Meter(settings.tenant(), settings.limits(), facilities.budget());
          meter.start();
          var outbound =
              HostCallLane.forHttp(id, settings, meter, facilities.handlers(), hostCallCount());
          try {
            return outbound.fetch(request);
          } finally {
            outbound.close();
            meter.account().close();
          }
        });
  }

  private <T> T audited(String action, String subject, Function<String, T> work) {
    return facilities
        .log()
        .recording(new ActionLog.Action(settings, id(), action, subject, false), work);
  }
}
