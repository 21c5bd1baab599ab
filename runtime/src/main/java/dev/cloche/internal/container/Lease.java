package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.SandboxFullException;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.registry.OwnedResource;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.container.Container;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** One container, from its start to its removal, and the calls that run in it. */
public abstract sealed class Lease extends OwnedResource permits JobLease, WorkspaceLease {
  /** How long a container is waited for, after which its own lifetime removes it. */
  static final Duration REMOVAL_TIME = Duration.ofSeconds(10);

  static final String KIND = "container";

  private static final int MAX_RUNNING_CALLS = 32;
  private static final long POLL_MILLIS = 20;

  final Facilities facilities;
  private final CompletableFuture<Container> container = new CompletableFuture<>();
  private final CompletableFuture<Boolean> removed = new CompletableFuture<>();
  private final Set<ContainerRun> running = new HashSet<>();
  private boolean isStarting;

  Lease(String id, Facilities facilities, Owner owner, Terms terms) {
    super(id, facilities.registry(), owner, terms);
    this.facilities = facilities;
  }

  /** What to start. */
  abstract Container.Settings settings();

  /** What counts a new call's host calls, with any requests that the container makes for it. */
  abstract AtomicLong hostCallCount();

  /** Ends the requests that the container made for a call, and returns what became of them. */
  abstract List<HostCall> endRequests();

  /** Is told that a call has ended, before its caller is. */
  abstract void afterCall();

  /** Gets rid of the container, for a reason. */
  void dispose(Container container, String message) {
    container.remove();
  }

  /** Closes it, and waits for the container to go unless the engine has stopped answering. */
  public void closeAndWait() {
    abandon();
  }

  final void abandon() {
    close();
    removed.copy().completeOnTimeout(false, REMOVAL_TIME.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  @Override
  public final String kind() {
    return KIND;
  }

  @Override
  protected final void release(String message) {
    List<ContainerRun> runs;
    synchronized (this) {
      if (!isStarting) {
        removed.complete(true);
        return;
      }
      runs = List.copyOf(running);
    }
    runs.forEach(run -> run.call().stop(Halt.cancelled(message)));
    if (!facilities.threads().tryExecute(() -> remove(message))) {
      removed.complete(false);
    }
  }

  private void remove(String message) {
    try {
      Container started = container.exceptionally(failure -> null).join();
      if (started != null) {
        dispose(started, message);
      }
    } finally {
      removed.complete(true);
    }
  }

  /** Takes a place in the tenant's quota, and has the container started. */
  final void begin(int cap, Function<Container.Settings, Container> starter) {
    facilities.registry().add(this, cap);
    try {
      startContainer(starter);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It returns the same future.
  private synchronized void startContainer(Function<Container.Settings, Container> starter) {
    checkOpen();
    container.completeAsync(() -> starter.apply(settings()), this::onOwnThread);
    isStarting = true;
  }

  /** Waits for the container to have started. */
  final Container container(Runnable checkpoint) {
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

  synchronized void start(ContainerRun run) {
    checkOpen();
    if (running.size() == MAX_RUNNING_CALLS) {
      throw new SandboxFullException(
          "the workspace is running " + MAX_RUNNING_CALLS + " commands already");
    }
    onOwnThread(run::run);
    running.add(run);
  }

  final synchronized boolean isRunning(ContainerRun run) {
    return running.contains(run);
  }

  final void ended(ContainerRun run) {
    synchronized (this) {
      running.remove(run);
    }
    afterCall();
  }

  /** A running call reports the death itself, and so names its cause. */
  final void onDeath() {
    synchronized (this) {
      if (!running.isEmpty()) {
        return;
      }
    }
    end("has died");
  }

  private void onOwnThread(Runnable work) {
    if (!facilities.threads().tryExecute(work)) {
      throw new SandboxFullException("the system has no thread to spare for a container");
    }
  }

  final void closeIfDead() {
    if (container.isDone()
        && container.handle((started, failure) -> failure != null || !started.isAlive()).join()) {
      end("has died");
    }
  }
}
