package dev.cloche.spi.container;

import dev.cloche.Limits;
import dev.cloche.MemoryHold;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A running container. Its methods block, and throw {@link dev.cloche.ContainerException}. */
public interface Container {
  /**
   * What to start.
   *
   * @param image one of {@link Backend#images}
   * @param lifetime when it must end by itself, even if this JVM has
   * @param jobLimits those of its only job, or null for a workspace
   * @param fetch answers a request as the {@code fetch} binding does, or throws {@link
   *     dev.cloche.RefusalException}. Without it there is no way out
   * @param onVisit is told of each request to a preview
   * @param onDeath is told if it ends by itself
   * @param memory takes heap for a request's body, or throws {@link dev.cloche.RefusalException}
   * @param home one more writable folder, which is its programs' {@code HOME}
   */
  record Settings(
      String tenant,
      String image,
      Duration lifetime,
      @Nullable Limits jobLimits,
      @Nullable UnaryOperator<Map<?, ?>> fetch,
      Runnable onVisit,
      Runnable onDeath,
      LongFunction<MemoryHold> memory,
      @Nullable String home) {}

  /** Runs a task. If it is halted, its processes are killed before this returns. */
  Task.Ending run(Task task);

  /** Its files. */
  ContainerFiles files();

  /** Its processes. */
  Processes processes();

  /** Returns a port's preview URL. */
  URI expose(int port);

  /** Ends a port's preview, with its connections, if it has one. */
  void revoke(int port);

  /** Whether it is still running. */
  boolean isAlive();

  /** Removes it, and never throws. */
  void remove();

  /** Lets go of one that is in a {@link Directory}, and never throws. It goes on running. */
  void leave();
}
