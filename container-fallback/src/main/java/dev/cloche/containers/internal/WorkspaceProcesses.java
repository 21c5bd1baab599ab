package dev.cloche.containers.internal;

import dev.cloche.containers.spi.Confinement;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.container.Processes;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.Locale;

/**
 * Reaches a container's processes through their folders, so that any JVM can.
 *
 * @param keepsProcesses whether background processes outlive the JVM that starts them
 */
record WorkspaceProcesses(Shells shells, boolean keepsProcesses) implements Processes {
  private static final Duration SPARE_TIME = Duration.ofSeconds(30);

  static String folderOf(String taskId) {
    return Confinement.CONTROL + "/" + taskId;
  }

  static String homeOf(Launcher launcher, String name) {
    return folderOf(launcher.name() + "-" + name);
  }

  @Override
  public boolean canFollow(String id) {
    return keepsProcesses
        && id.matches("[0-9a-f-]{36}")
        && holds(Script.PROCESSES.with("kept", folderOf(id)), Duration.ZERO);
  }

  @Override
  public void send(String id, byte[] input) {
    new Errand(shells, "send input")
        .run(
            Script.PROCESSES.with("send", folderOf(id), input.length),
            new ByteArrayInputStream(input));
  }

  @Override
  public void closeInput(String id) {
    new Errand(shells, "close input").run(Script.PROCESSES.with("close", folderOf(id)));
  }

  @Override
  public void resize(String id, int columns, int rows) {
    new Errand(shells, "resize")
        .run(Script.PROCESSES.with("resize", folderOf(id), columns + " " + rows));
  }

  @Override
  public void resetInterpreter(Launcher launcher, String name) {
    new Errand(shells, "reset the interpreter")
        .run(Script.PROCESSES.with("reset", homeOf(launcher, name)));
  }

  @Override
  public boolean awaitPort(int port, Duration patience) {
    String hex = String.format(Locale.ROOT, "%04X", port);
    return holds(Script.PROCESSES.with("port", hex, patience.toMillis() / 10), patience);
  }

  private boolean holds(Command test, Duration patience) {
    try (Exec exec = shells.start(test, true, Exec.deadline(patience.plus(SPARE_TIME)))) {
      return exec.finish(output -> {}) == 0;
    }
  }
}
