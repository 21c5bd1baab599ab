package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.model.Event;
import com.github.dockerjava.api.model.Statistics;
import dev.cloche.ContainerException;
import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Container;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One task in a container: upload, run, and collect. */
final class TaskRun {
  /** Linux takes arguments of up to 128 KiB, and a character may be three bytes. */
  private static final int MAX_INLINE_CHARS = 32 * 1024;

  private static final int KILLED = 137;
  private static final int NOT_FOUND = 127;
  private static final Duration KILLING_TIME = Duration.ofSeconds(5);
  private static final Duration COPYING_TIME = Duration.ofSeconds(25);

  private final DockerContainer container;
  private final Container.Task task;
  private final boolean ownsContainer;

  /** Names its folder, and marks its processes. */
  private final String id = UUID.randomUUID().toString();

  private final String folder = Confinement.CONTROL + "/" + id;
  private final Instant start = Instant.now();
  private volatile long computedNanos;

  private final Exec.Quiet<Statistics> statistics =
      new Exec.Quiet<>() {
        @Override
        public void onNext(Statistics latest) {
          computedNanos = latest.getCpuStats().getCpuUsage().getTotalUsage();
        }
      };

  TaskRun(DockerContainer container, Container.Task task, boolean ownsContainer) {
    this.container = container;
    this.task = task;
    this.ownsContainer = ownsContainer;
  }

  Container.Ending run() {
    Map<String, byte[]> control = controlFiles();
    var harvest = new Harvest(task, folder);
    int exitCode;
    try {
      upload(control);
      exitCode = execute();
    } catch (Halt halt) {
      salvage(harvest, !control.isEmpty());
      return new Container.Ending(halt.outcome(), harvest.changes(), harvest.peakMemoryBytes());
    }
    Outcome outcome;
    try {
      if (exitCode == KILLED) {
        // Removing the container kills it too, and then the call has been told why.
        task.watcher().checkpoint();
      }
      if (exitCode == KILLED && ranOutOfMemory()) {
        salvage(harvest, !control.isEmpty());
        throw Halt.outOfMemory(container.caps.memoryBytes());
      }
      if (ownsContainer || !control.isEmpty()) {
        collect(harvest);
      }
      outcome = outcomeOf(exitCode, harvest);
    } catch (Halt halt) {
      outcome = halt.outcome();
    }
    return new Container.Ending(outcome, harvest.changes(), harvest.peakMemoryBytes());
  }

  private Outcome outcomeOf(int exitCode, Harvest harvest) {
    if (exitCode == 0) {
      return Outcome.ok(harvest.value());
    }
    if (harvest.isDiskFull()) {
      throw Halt.tooManyFileBytes(Math.min(task.limits().fileBytes(), container.caps.diskBytes()));
    }
    if (harvest.error() != null) {
      return Outcome.failed(harvest.error());
    }
    if (exitCode == NOT_FOUND && task.launcher() != null) {
      String program = task.launcher().command().get(0);
      var error =
          GuestError.of(
              "Exit",
              "The program exited with code 127. Its container's image may lack " + program + ".");
      return new Outcome(Status.ERROR, Value.NULL, exitCode, error);
    }
    return Outcome.exited(exitCode);
  }

  /** A short script with no input needs none, which saves two round trips. */
  private Map<String, byte[]> controlFiles() {
    Program program = task.program();
    Map<String, byte[]> files = new TreeMap<>();
    if (task.launcher() != null) {
      files.putAll(task.launcher().files());
      var job =
          Map.of(
              "code",
              program.code(),
              "input",
              program.input().text(),
              "bindings",
              task.bindings(),
              "scriptPath",
              program.scriptPath());
      files.put("job.json", Value.of(job, Long.MAX_VALUE).text().getBytes(UTF_8));
    } else if (!isInline()) {
      files.put("main.sh", script().getBytes(UTF_8));
      files.put("input.json", program.input().json().getBytes(UTF_8));
    }
    return files;
  }

  private boolean isInline() {
    String code = task.program().code();
    return task.program().input() == Value.NULL
        && code.length() <= MAX_INLINE_CHARS
        && code.indexOf('\0') < 0
        && !code.contains("INPUT_FILE")
        // The shell would take it for an option.
        && !code.startsWith("-")
        && !code.startsWith("+");
  }

  /** A shell takes a carriage return for part of the line's last word. */
  private String script() {
    return task.program().code().replace("\r\n", "\n");
  }

  private void upload(Map<String, byte[]> control) {
    if (control.isEmpty() && task.files().isEmpty()) {
      return;
    }
    byte[] archive = Archives.pack(folder, control, task.files(), task.watcher());
    List<String> unpack =
        List.of("/bin/sh", "-c", "head -c " + archive.length + " | tar -x -m -C /");
    try (Exec exec =
        Exec.script(container, unpack, archive, COPYING_TIME)
            .checkingWith(task.watcher()::checkpoint)) {
      int status = exec.finish(output -> {});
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

  private int execute() {
    Map<String, String> env = container.environment();
    env.putAll(task.env());
    env.put("CLOCHE_TASK", id);
    boolean hasInput =
        !(task.stdin() instanceof ByteArrayInputStream bytes && bytes.available() == 0);
    List<String> command = new ArrayList<>(Script.RUN.command(hasInput));
    if (task.launcher() != null) {
      command.addAll(task.launcher().command());
      command.add(folder);
    } else if (isInline()) {
      command.addAll(List.of("sh", "-c", script(), "main.sh"));
    } else {
      command.addAll(List.of("sh", folder + "/main.sh"));
      env.put("INPUT_FILE", folder + "/input.json");
    }
    command.addAll(task.args());
    // The engine reports once a second. In a workspace it cannot tell one task's time from
    // another's.
    if (ownsContainer) {
      container.streams.statsCmd(container.id).exec(statistics);
    }
    try (var exec =
        new Exec(
            container,
            Confinement.GUEST_USER,
            env,
            command,
            hasInput ? EncodedInput.of(task.stdin()) : null)) {
      return exec.checkingWith(this::checkpoint)
          .expecting(task.limits().outputBytes())
          .sendingStderrTo(task.watcher()::stderr)
          .finish(task.watcher()::stdout);
    } finally {
      Exec.abandon(statistics);
    }
  }

  private void checkpoint() {
    task.watcher().checkpoint();
    statistics.checkAccepted(container::failure);
    if (computedNanos > task.limits().compute().toNanos()) {
      throw Halt.computedTooLong(task.limits());
    }
  }

  /** Only an event tells this from any other SIGKILL, and it may come after the exit. */
  private boolean ranOutOfMemory() {
    var seen = new CountDownLatch(1);
    // A remote engine's clock may differ, so time is used only where it must be.
    Instant since = ownsContainer ? Instant.ofEpochSecond(1) : start;
    Closeable events =
        container
            .streams
            .eventsCmd()
            .withContainerFilter(container.id)
            .withEventFilter("oom")
            .withSince(
                String.format(Locale.ROOT, "%d.%09d", since.getEpochSecond(), since.getNano()))
            .exec(
                new Exec.Quiet<>() {
                  @Override
                  public void onNext(Event event) {
                    seen.countDown();
                  }
                });
    try {
      return Exec.uninterrupted(() -> seen.await(500, TimeUnit.MILLISECONDS));
    } finally {
      Exec.abandon(events);
    }
  }

  /** Kills a task that was halted, and collects what it can. */
  private void salvage(Harvest harvest, boolean hasFolder) {
    try {
      if (!ownsContainer) {
        kill();
      }
      if (ownsContainer || hasFolder) {
        collect(harvest);
      }
    } catch (Halt | ContainerException e) {
      // The first reason for its end stands.
    }
  }

  /** A container that has no room left even for this is beyond saving. */
  private void kill() {
    try (Exec exec = Exec.script(container, Script.KILL.command(id), null, KILLING_TIME)) {
      if (exec.finish(output -> {}) == 0 && exec.complaint().isEmpty()) {
        return;
      }
    } catch (ContainerException e) {
      // As for any other failure.
    }
    container.remove();
  }

  private void collect(Harvest harvest) {
    try (Exec exec =
        Exec.script(container, Script.COLLECT.command(folder, ownsContainer), null, COPYING_TIME)) {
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
