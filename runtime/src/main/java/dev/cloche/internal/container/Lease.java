package dev.cloche.internal.container;

import dev.cloche.HostCall;
import dev.cloche.SandboxFullException;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.registry.OwnedResource;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** One container, from its start to its removal, and the calls that run in it. */
public abstract sealed class Lease extends OwnedResource permits JobLease, WorkspaceLease {
  /** How long a container is waited for, after which its own lifetime removes it. */
  static final Duration REMOVAL_TIME = Duration.ofSeconds(10);

  static final String KIND = "container";

  private static final int MAX_RUNNING_CALLS = 32;
  private static final long POLL_MILLIS = 20;

  private final OwnThreads threads;
  private final CompletableFuture<Container> container = new CompletableFuture<>();
  private final CompletableFuture<Boolean> removed = new CompletableFuture<>();
  private final Set<ContainerRun> running = new HashSet<>();
  private boolean isStarting;

  Lease(Registry registry, OwnThreads threads, Owner owner, Terms terms) {
    super(registry, owner, terms);
    this.threads = threads;
  }

  /** What to start. */
  abstract Container.Settings settings();

  /** Ends the requests that the container made for a call, and returns what became of them. */
  abstract List<HostCall> endRequests();

  /** Is told that a call has ended, before its caller is. */
  abstract void afterCall();

  /** Is told that the container has gone, and why. */
  void afterRemoval(String message) {}

  /** Closes it, and waits for the container to go unless the engine has stopped answering. */
  public final void closeAndWait() {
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
    if (!threads.tryExecute(() -> remove(message))) {
      removed.complete(false);
    }
  }

  private void remove(String message) {
    try {
      Container started = container.exceptionally(failure -> null).join();
      if (started != null) {
        started.remove();
        afterRemoval(message);
      }
    } finally {
      removed.complete(true);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It returns the same future.
  final synchronized void startContainer(Backend backend) {
    checkOpen();
    container.completeAsync(() -> backend.start(settings()), this::onOwnThread);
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
    if (!threads.tryExecute(work)) {
      throw new SandboxFullException("the system has no thread to spare for a container");
    }
  }

  final void closeIfDead() {
    if (container.isDone()
        && !container.isCompletedExceptionally()
        && !container.join().isAlive()) {
      end("has died");
    }
  }
}
