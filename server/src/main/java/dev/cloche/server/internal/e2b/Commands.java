package dev.cloche.server.internal.e2b;

import dev.cloche.BackgroundProcess;
import dev.cloche.Job;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The processes of a sandbox that is a container. E2B knows each by a number. */
public final class Commands {
  /** A process, and its number. */
  public record Started(long pid, BackgroundProcess process) {}

  private final E2bSandbox sandbox;
  private final Workspace workspace;
  private final Fields known;

  Commands(E2bSandbox sandbox, Workspace workspace, Fields known) {
    this.sandbox = sandbox;
    this.workspace = workspace;
    this.known = known;
  }

  /** Takes E2B's request. A terminal has no listeners. */
  public Started start(Fields request, UnaryOperator<Job> listeners) {
    Fields config = request.object("process");
    Workspace placed = workspace.in(Disk.absolute(config.text("cwd").orElse("")));
    BackgroundProcess process;
    if (request.any("pty").isPresent()) {
      Fields size = request.object("pty").object("size");
      process = placed.openTerminal(size.count("cols").orElse(80), size.count("rows").orElse(24));
    } else {
      Job job = listeners.apply(sandbox.settle(jobOf(config), config.object("envs").textsByName()));
      process =
          request.flag("stdin").orElse(false) ? placed.startInteractive(job) : placed.start(job);
    }
    Map<String, Object> shown =
        Map.of("cmd", config.requiredText("cmd"), "args", config.texts("args"));
    try {
      Map<String, Object> record =
          Map.of("id", process.id(), "config", shown, "isTerminal", request.any("pty").isPresent());
      return new Started(
          sandbox.keeper.ask("add_process", record).strictValue(Long.class), process);
    } catch (RuntimeException e) {
      process.stop();
      throw e;
    }
  }

  /** Finds the one that a request selects, if it is running. */
  public Started selectedBy(Fields request) {
    long pid =
        request
            .object("process")
            .whole("pid")
            .orElseThrow(() -> Problem.notOffered("Finding a process by its tag"));
    return running(String.valueOf(pid))
        .map(process -> new Started(pid, process))
        .orElseThrow(() -> Problem.noSuch("process"));
  }

  public boolean isTerminal(long pid) {
    return known.object(String.valueOf(pid)).flag("isTerminal").orElse(false);
  }

  /** As E2B lists those that are running. */
  public List<Map<String, @Nullable Object>> describe() {
    return known.names().stream()
        .filter(pid -> running(pid).isPresent())
        .map(
            pid ->
                Json.object(
                    "pid",
                    Long.valueOf(pid),
                    "config",
                    known.object(pid).any("config").orElse(null)))
        .toList();
  }

  private Optional<BackgroundProcess> running(String pid) {
    return known
        .object(pid)
        .text("id")
        .flatMap(workspace::findProcess)
        .filter(process -> process.ending().isEmpty());
  }

  /** The clients ask for a login shell, which an image may lack, and which would reset the path. */
  private static Job jobOf(Fields config) {
    List<String> args = config.texts("args");
    if (config.requiredText("cmd").equals("/bin/bash")
        && args.size() == 3
        && args.subList(0, 2).equals(List.of("-l", "-c"))) {
      return Job.shell(args.get(2));
    }
    return Job.shell("exec \"$@\"")
        .args(Stream.concat(Stream.of(config.requiredText("cmd")), args.stream()).toList());
  }
}
