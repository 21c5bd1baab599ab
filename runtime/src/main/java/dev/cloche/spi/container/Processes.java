package dev.cloche.spi.container;

import dev.cloche.spi.call.Launcher;
import java.time.Duration;

/**
 * What goes on in a container between its tasks. Its methods block, and throw {@link
 * dev.cloche.ContainerException}.
 */
public interface Processes {
  /** Whether a {@linkplain Manner.Kind#FOLLOWER follower} would find a process. */
  boolean canFollow(String id);

  /** Adds to the standard input of an interactive process or a terminal. */
  void send(String id, byte[] input);

  /** Ends that input. */
  void closeInput(String id);

  /** Changes a terminal's size. */
  void resize(String id, int columns, int rows);

  /** Ends the interpreter that runs a launcher's cells, if there is one. */
  void resetInterpreter(Launcher launcher, String name);

  /** Whether something accepts connections on a port. */
  boolean awaitPort(int port, Duration patience);
}
