package dev.cloche.internal.container;

import dev.cloche.GuestError;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.session.Holding;
import dev.cloche.internal.session.Lifetime;
import dev.cloche.internal.session.Owner;
import dev.cloche.spi.Container;
import dev.cloche.spi.Halt;
import dev.cloche.spi.Outcome;
import dev.cloche.spi.Value;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One container and its owner: a workspace, or the container of one job. */
public final class Lease extends Holding {
  private static final int MAX_RUNNING_CALLS = 32;
  private static final int MAX_REMEMBERED_PROCESSES = 64;
  private static final long POLL_MILLIS = 20;

  final ContainerTier tier;
  private final JobSpec spec;
  private final String environment;
  private final @Nullable Outbound ofOnlyJob;
  private final CompletableFuture<Container> container = new CompletableFuture<>();
  private final CompletableFuture<Boolean> removed = new CompletableFuture<>();
  private final Set<ContainerCall> running = new HashSet<>();
  private final Deque<ContainerCall> processes = new ArrayDeque<>();
  private boolean isStarting;

  Lease(
      ContainerTier tier,
      JobSpec spec,
      Lifetime lifetime,
      String environment,
      @Nullable Outbound ofOnlyJob) {
    super(tier.engine.holdings(), Owner.of(spec), lifetime);
    this.tier = tier;
    this.spec = spec;
    this.environment = environment;
    this.ofOnlyJob = ofOnlyJob;
  }

  /** Does something in a workspace, and audits it. */
  public <T> T perform(String action, String subject, Function<Container, T> work) {
    beginUse();
    try {
      return audited(action, subject, id -> work.apply(container(this::checkOpen)));
    } finally {
      endUse();
      closeIfDead();
    }
  }

  /** Finds a background process. */
  public synchronized Optional<ContainerCall> findProcess(String id) {
    return processes.stream().filter(process -> process.id().equals(id)).findAny();
  }

  /** Closes it, and waits for the container to go unless the engine has stopped answering. */
  public void closeAndWait() {
    close();
    removed.copy().completeOnTimeout(false, 30, TimeUnit.SECONDS).join();
  }

  @Override
  protected String kind() {
    return "container";
  }

  @Override
  protected void release(String message) {
    List<ContainerCall> calls;
    synchronized (this) {
      if (!isStarting) {
        removed.complete(true);
        return;
      }
      calls = List.copyOf(running);
    }
    calls.forEach(call -> call.stop(Halt.cancelled(message)));

    tier.threads.execute(
        () -> {
          Container started = container.exceptionally(failure -> null).join();
          if (started != null) {
            started.remove();
            if (ofOnlyJob == null) {
              audited("close", message, id -> id);
            }
          }
          removed.complete(true);
        });
  }

  String environment() {
    return environment;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It returns the same future.
  synchronized void startContainer() {
    checkOpen();
    isStarting = true;
    UnaryOperator<Map<?, ?>> fetch = ofOnlyJob == null ? this::fetchForWorkspace : ofOnlyJob::fetch;
    var settings =
        new Container.Settings(
            environment,
            lifetime().max(),
            ofOnlyJob == null ? null : spec.limits,
            spec.bindings.functionNames().contains(Outbound.FETCH) ? fetch : null,
            this::touch);
    container.completeAsync(() -> tier.backend().start(settings), tier.threads);
  }

  /** Waits for the container to have started. */
  Container container(Runnable checkpoint) {
    while (!container.isDone()) {
      checkpoint.run();
      container
          .handle((started, failure) -> true)
          .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
          .join();
    }
    try {
      return container.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  synchronized ContainerCall start(ContainerCall call) {
    checkOpen();
    if (running.size() == MAX_RUNNING_CALLS) {
      throw new SandboxFullException(
          "the workspace is running " + MAX_RUNNING_CALLS + " commands already");
    }
    running.add(call);
    if (call.isInBackground()) {
      if (processes.size() == MAX_REMEMBERED_PROCESSES) {
        processes.stream()
            .filter(process -> !running.contains(process))
            .findFirst()
            .ifPresent(processes::remove);
      }
      processes.add(call);
      touch();
    } else {
      beginUse();
    }
    tier.threads.execute(call::run);
    return call;
  }

  void ended(ContainerCall call) {
    synchronized (this) {
      running.remove(call);
    }
    if (!call.isInBackground()) {
      endUse();
    }
    if (ofOnlyJob == null) {
      closeIfDead();
    } else {
      closeAndWait();
    }
  }

  private void closeIfDead() {
    if (container.isDone()
        && !container.isCompletedExceptionally()
        && !container.join().isAlive()) {
      end("has died");
    }
  }

  /** Each of a workspace's requests is a call of its own, so that none is held until it ends. */
  private Map<?, ?> fetchForWorkspace(Map<?, ?> request) {
    String subject =
        request.get("method") + " " + String.valueOf(request.get("url")).replaceFirst("\\?.*", "");
    return audited(
        Outbound.FETCH,
        subject,
        id -> {
          var outbound =
              new Outbound(tier.engine, id, spec, new Meter(spec.limits, tier.engine.budget()));
          try {
            return outbound.fetch(request);
          } finally {
            outbound.close();
          }
        });
  }

  private <T> T audited(String action, String subject, Function<String, T> work) {
    String id = CallIds.next();
    long start = System.nanoTime();
    Outcome outcome = Outcome.ok(Value.NULL);
    try {
      return work.apply(id);
    } catch (RuntimeException e) {
      outcome =
          Outcome.stopped(
              Status.ERROR,
              GuestError.of(e.getClass().getSimpleName(), String.valueOf(e.getMessage())));
      throw e;
    } finally {
      JobSpec record = spec.copy();
      record.parentId = id();
      record.action = action;
      record.code = subject;
      var usage = new Usage(Duration.ofNanos(System.nanoTime() - start), Duration.ZERO, 0, 0, 0);
      tier.engine.audit(
          record, new Report(id, Tier.CONTAINER, outcome, "", "", Map.of(), List.of(), usage));
    }
  }
}
