package dev.cloche.containers.spi;

import java.io.Closeable;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A running container, which can start processes and do little else. Thread-safe. */
public interface Box {
  /**
   * What to start.
   *
   * @param image its reference, such as {@code node:24}
   * @param lifetime when it must end by itself
   * @param home one more writable folder
   */
  record Spec(String image, Confinement caps, Duration lifetime, @Nullable String home) {
    /** With no home. */
    public Spec(String image, Confinement caps, Duration lifetime) {
      this(image, caps, lifetime, null);
    }

    private static final Duration LONGEST_SLEEP = Duration.ofDays(3650);

    /** The size of each writable place, by its path, but for {@code /dev/shm}. */
    public Map<String, Long> disks() {
      Map<String, Long> disks =
          new TreeMap<>(
              Map.of(
                  Confinement.WORK,
                  caps.diskBytes(),
                  "/tmp",
                  caps.diskBytes(),
                  Confinement.CONTROL,
                  caps.memoryBytes()));
      if (home != null) {
        disks.put(home, caps.diskBytes());
      }
      return disks;
    }

    /** Its lifetime, rounded up, and within what any engine can count. */
    public long seconds() {
      return Collections.min(List.of(lifetime, LONGEST_SLEEP)).toSeconds() + 2;
    }
  }

  /** Whom a process runs as. */
  enum User {
    GUEST,
    /** One that the guest cannot disturb, on an engine that has a second user. */
    SUPERVISOR
  }

  /** Takes a process's output, on any one thread. It may block. */
  interface Sink {
    void write(boolean isStderr, byte[] bytes);

    /** Is told that there will be no more, for whatever reason. */
    void end();
  }

  /** The connection to a process. Closing it ends the process's input, and does not kill it. */
  interface Connection extends Closeable {
    /** Once its output has ended, returns its exit code, or nothing if that is not yet known. */
    OptionalInt exitCode();

    @Override
    void close();
  }

  /**
   * Starts a process. Its input is read on another thread, and must not end before it is closed.
   */
  Connection open(User user, List<String> command, InputStream stdin, Sink sink);

  /** Its processor time as of about a second ago. This never blocks, and starts at zero. */
  Duration computed();

  /** Whether the engine knows of a kill for memory. It is asked if the container cannot tell. */
  boolean hasRunOutOfMemory(Instant since);

  /** Completes when it ends by itself, and never if it is removed or left first. */
  CompletionStage<Boolean> death();

  boolean isAlive();

  /** Removes it, and never throws. */
  void remove();

  /** Lets go of one that is on a {@link Shelf}, and never throws. */
  default void leave() {
    remove();
  }
}
