package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Manner;
import dev.cloche.spi.container.Task;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a task needs in its container: files, pipes and a command.
 *
 * @param isKept whether it must outlive this JVM, and so keeps its output in files
 */
record TaskPlan(Task task, boolean isKept) {
  /** Linux takes arguments of up to 128 KiB, and a character may be three bytes. */
  private static final int MAX_INLINE_CHARS = 32 * 1024;

  String folder() {
    return WorkspaceProcesses.folderOf(task.id());
  }

  String directory() {
    return WorkspaceFiles.absolute(task.manner().directory());
  }

  /** A short script with no input needs none, which saves two round trips. */
  boolean hasFolder() {
    return task.launcher() != null || !isInline() || !pipes().isEmpty() || isKept;
  }

  boolean callsHost() {
    return task.launcher() != null && !task.bindings().isEmpty();
  }

  boolean hasInput() {
    return !(task.stdin() instanceof ByteArrayInputStream bytes && bytes.available() == 0);
  }

  Map<String, byte[]> controlFiles() {
    Map<String, byte[]> files = new TreeMap<>();
    Launcher launcher = task.launcher();
    if (launcher != null) {
      files.putAll(launcher.files());
      files.put("job.json", Value.of(jobFor(launcher), Long.MAX_VALUE).text().getBytes(UTF_8));
    } else if (!isInline()) {
      files.put("main.sh", script().getBytes(UTF_8));
      files.put("input.json", task.program().input().json().getBytes(UTF_8));
    }
    if (isKept) {
      // It tells other JVMs that there is a process to follow.
      files.put("stdout.0", new byte[0]);
    }
    return files;
  }

  List<String> pipes() {
    List<String> ofItsKind =
        switch (task.manner().kind()) {
          case CELL -> List.of("stdin", "stdout", "stderr");
          case INTERACTIVE -> List.of("input", "close");
          case TERMINAL -> List.of("input", "close", "resize");
          case COMMAND, BACKGROUND, FOLLOWER -> List.of();
        };
    return Stream.concat(
            ofItsKind.stream(), callsHost() ? Stream.of("calls", "replies") : Stream.empty())
        .toList();
  }

  Command command(Map<String, String> environment) {
    Map<String, String> env = new TreeMap<>(environment);
    // An interpreter gives each cell its own.
    if (task.manner().kind() != Manner.Kind.CELL) {
      env.putAll(task.env());
    }
    env.put("CLOCHE_TASK", task.id());
    if (task.launcher() == null && !isInline()) {
      env.put("INPUT_FILE", folder() + "/input.json");
    }
    Command run = Script.RUN.with(folder(), directory(), hasInput()).and(program());
    return (isKept ? Script.KEEP.with(folder()).and(run.words()) : run).in(env);
  }

  private List<String> program() {
    Launcher launcher = task.launcher();
    if (launcher != null && task.manner().kind() == Manner.Kind.CELL) {
      return Script.CELL
          .with(folder(), WorkspaceProcesses.homeOf(launcher, task.manner().interpreter()))
          .and(launcher.command())
          .words();
    }
    List<String> words = new ArrayList<>();
    if (launcher != null) {
      words.addAll(launcher.command());
      words.add(folder());
    } else if (task.manner().kind() == Manner.Kind.TERMINAL) {
      words.addAll(Script.TERMINAL.with(folder() + "/resize").words());
    } else {
      words.addAll(
          isInline()
              ? List.of("sh", "-c", script(), "main.sh")
              : List.of("sh", folder() + "/main.sh"));
    }
    words.addAll(task.args());
    return words;
  }

  private Map<String, Object> jobFor(Launcher launcher) {
    Program program = task.program();
    Map<String, Object> job =
        new HashMap<>(
            Map.of(
                "language", launcher.language(),
                "code", program.code(),
                "input", program.input().text(),
                "bindings", task.bindings(),
                "scriptPath", program.scriptPath()));
    if (task.manner().kind() == Manner.Kind.CELL) {
      String directory = task.manner().directory().isEmpty() ? "" : directory();
      // As pairs, since a map with one key could be taken for a tagged value.
      var env =
          task.env().entrySet().stream()
              .map(variable -> List.of(variable.getKey(), variable.getValue()))
              .toList();
      job.putAll(Map.of("isCell", true, "args", task.args(), "env", env, "directory", directory));
    }
    return job;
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
}
