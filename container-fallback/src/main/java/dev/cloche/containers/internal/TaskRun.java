package dev.cloche.containers.internal;

import dev.cloche.ContainerException;
import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Manner;
import dev.cloche.spi.container.Task;
import dev.cloche.spi.support.ValueException;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One task in a container: upload, run, and collect. */
final class TaskRun {
  private static final int KILLED = 137;
  private static final int NOT_FOUND = 127;
  private static final Duration KILLING_TIME = Duration.ofSeconds(10);
  private static final Duration DYING_TIME = Duration.ofSeconds(2);
  private static final Duration COPYING_TIME = Duration.ofSeconds(25);

  private final GuestContainer container;
  private final Shells shells;
  private final Task task;
  private final TaskPlan plan;
  private final boolean ownsContainer;
  private final Harvest harvest;
  private final Instant start = Instant.now();
  private final long startNanos = System.nanoTime();
  private @Nullable HostCallChannel channel;
  private boolean hasStarted;

  TaskRun(GuestContainer container, TaskPlan plan, boolean ownsContainer) {
    this.container = container;
    this.plan = plan;
    this.ownsContainer = ownsContainer;
    shells = container.shells;
    task = plan.task();
    harvest = new Harvest(task, plan.folder());
  }

  Task.Ending run() {
    Outcome outcome;
    try {
      outcome = outcome();
    } catch (Halt halt) {
      outcome = halt.outcome();
    }
    return new Task.Ending(outcome, harvest.changes(), harvest.peakMemoryBytes());
  }

  private Outcome outcome() {
    try {
      return outcomeOf(execute());
    } catch (ContainerException e) {
      // Some runtimes lose the whole container to one process.
      if (!task.watcher().isLeaving() && hasDied()) {
        checkMemory();
      }
      throw e;
    }
  }

  /** The news of a container's end may come after its processes have failed. */
  private boolean hasDied() {
    if (hasStarted && shells.box.isAlive()) {
      shells
          .box
          .death()
          .toCompletableFuture()
          .copy()
          .completeOnTimeout(false, DYING_TIME.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    }
    return !shells.box.isAlive();
  }

  /** Returns the exit code. However else it ends, its processes are killed. */
  private int execute() {
    try {
      int exitCode = task.manner().kind() == Manner.Kind.FOLLOWER ? follow() : launch();
      if (exitCode == KILLED) {
        // Removing the container kills it too, and then the call has been told why.
        task.watcher().checkpoint();
        checkMemory();
      }
      return exitCode;

    } catch (RuntimeException | Error e) {
      salvage();
      throw e;
    } finally {
      if (channel != null) {
        channel.close();
      }
    }
  }

  private Outcome outcomeOf(int exitCode) {
    collect();
    if (harvest.wasStopped()) {
      throw Halt.cancelled();
    }
    if (exitCode == 0) {
      return Outcome.ok(harvest.value());
    }
    if (harvest.isDiskFull()) {
      throw Halt.tooManyFileBytes(Math.min(task.limits().fileBytes(), container.caps.diskBytes()));
    }
    if (harvest.error() != null) {
      return Outcome.failed(harvest.error());
    }
    Launcher launcher = task.launcher();
    if (exitCode == NOT_FOUND && launcher != null) {
      var error =
          GuestError.of(
              "Exit",
              "The program exited with code 127. Its container's image may lack "
                  + launcher.name()
                  + ".");
      return new Outcome(Status.ERROR, Value.NULL, exitCode, error);
    }
    return Outcome.exited(exitCode);
  }

  private void upload() {
    if (!plan.hasFolder() && task.files().isEmpty()) {
      return;
    }
    byte[] archive = Archives.pack(plan);
    try (Exec exec =
        shells.start(Script.UNPACK.with(archive.length), true, task.watcher()::checkpoint)) {
      int status = exec.reading(new ByteArrayInputStream(archive)).finish(output -> {});
      if (status == KILLED) {
        throw Halt.outOfMemory(container.caps.memoryBytes());
      }
      if (status != 0) {
        throw new ContainerException(
            ContainerException.Reason.REFUSED,
            "The job's files cannot be written: " + exec.complaint());
      }
    }
  }

  private int launch() {
    upload();
    if (plan.callsHost()) {
      channel = container.openChannel(task);
    }
    if (ownsContainer) {
      // The second is for collecting: a job may leave too few processes for an engine to start one.
      shells.fillSparesTo(2);
    }
    boolean hasInput = plan.hasInput();
    try (Exec exec = shells.start(plan.command(container.environment()), false, this::checkpoint)) {
      if (hasInput) {
        exec.reading(new EncodedInput(task.stdin()).open());
      }
      return plan.isKept() ? follow() : watch(exec);
    }
  }

  private int follow() {
    try (Exec exec = shells.start(Script.FOLLOW.with(plan.folder()), true, this::checkpoint)) {
      return watch(exec);
    }
  }

  private int watch(Exec exec) {
    hasStarted = true;
    task.watcher().started();
    return exec.expecting(task.limits().outputBytes())
        .sendingStderrTo(task.watcher()::stderr)
        .finish(task.watcher()::stdout);
  }

  private void checkpoint() {
    task.watcher().checkpoint();
    if (channel != null) {
      channel.check();
    }
    // In a workspace one task's time cannot be told from another's. Most jobs end before it
    // matters.
    Duration allowed = task.limits().compute();
    if (ownsContainer
        && (System.nanoTime() - startNanos) * container.caps.cpus() > allowed.toNanos()
        && shells.box.computed().compareTo(allowed) > 0) {
      throw Halt.computedTooLong(task.limits());
    }
  }

  private void checkMemory() {
    // A remote engine's clock may differ, so time is used only where it must be.
    if (container.kills.hasAnother(ownsContainer ? Instant.ofEpochSecond(1) : start)) {
      throw Halt.outOfMemory(container.caps.memoryBytes());
    }
  }

  /** Kills a task that was halted, and collects what it can. */
  private void salvage() {
    if ((plan.isKept() && task.watcher().isLeaving()) || !shells.box.isAlive()) {
      return;
    }
    try {
      if (!ownsContainer) {
        kill();
      }
      collect();
    } catch (Halt | ContainerException | ValueException e) {
      // The first reason for its end stands.
    }
  }

  /** A container that has no room left even for this is beyond saving. */
  private void kill() {
    try (Exec exec =
        shells.start(
            Script.KILL.with(task.id(), plan.folder()), true, Exec.deadline(KILLING_TIME))) {
      if (exec.finish(output -> {}) == 0 && exec.complaint().isEmpty()) {
        return;
      }
    } catch (ContainerException e) {
      // As for any other failure.
    }
    container.remove();
  }

  private void collect() {
    if (!ownsContainer && !plan.hasFolder()) {
      return;
    }
    try (Exec exec =
        shells.start(
            Script.COLLECT.with(plan.folder(), ownsContainer), true, Exec.deadline(COPYING_TIME))) {
      harvest.read(exec);
      if (exec.finish(padding -> {}) != 0) {
        throw new ContainerException(
            ContainerException.Reason.REFUSED,
            "The job's results cannot be collected: its container has no memory or process to spare.");
      }
      if (ownsContainer) {
        harvest.complete(exec.complaint());
      }
    }
  }
}
