package dev.cloche.containers.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Starts commands in a box, in shells that are waiting already if there are any. */
final class Shells {
  private static final Duration STARTING_TIME = Duration.ofSeconds(40);

  final Box box;
  private final Queue<Shell> spares = new ConcurrentLinkedQueue<>();

  Shells(Box box) {
    this.box = box;
  }

  void fillSparesTo(int count) {
    for (int i = spares.size(); i < count; i++) {
      spares.add(new Shell(box, Box.User.GUEST));
    }
  }

  /**
   * Starts one of Cloche's own commands, which must never be silent for longer than the patience.
   */
  Exec start(Command command, Duration patience) {
    return start(command, true, () -> {}).silentForAtMost(patience);
  }

  /**
   * Starts a command, and has every wait for it run a check.
   *
   * @param lingers whether it stays until it is closed, which has an engine keep all its output
   */
  Exec start(Command command, boolean lingers, Runnable checkpoint) {
    if (Thread.currentThread().isInterrupted()) {
      throw Exec.interrupted();
    }
    var trailer = new Trailer();
    String text =
        command.text(
            trailer.printing()
                + "\n"
                + (lingers ? "cat >/dev/null" : Script.STRAGGLE.shellSource()));
    Runnable deadline = Exec.deadline(STARTING_TIME);
    while (true) {
      Shell spare = command.user() == Box.User.GUEST ? spares.poll() : null;
      Shell shell = spare == null ? new Shell(box, command.user()) : spare;
      try {
        Runnable both =
            () -> {
              checkpoint.run();
              deadline.run();
            };
        if (shell.become(text, both)) {
          return new Exec(shell, trailer, lingers).checkingWith(checkpoint);
        }
        if (spare == null) {
          throw failureToStart(shell);
        }
      } catch (RuntimeException | Error e) {
        shell.close();
        throw e;
      }
      // The guest may have killed it.
      shell.close();
    }
  }

  void removeBox() {
    box.remove();
    close();
  }

  void close() {
    for (Shell spare; (spare = spares.poll()) != null; ) {
      spare.close();
    }
  }

  private ContainerException failureToStart(Shell shell) {
    if (Thread.currentThread().isInterrupted()) {
      return Exec.interrupted();
    }
    // This throws if the engine is at fault.
    shell.exitCode();
    return box.isAlive()
        ? new ContainerException(
            ContainerException.Reason.REFUSED,
            "A process cannot be started: the container has no memory or process to spare, or no /bin/sh.")
        : new ContainerException(ContainerException.Reason.UNAVAILABLE, "The container has ended.");
  }
}
