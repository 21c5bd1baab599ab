package dev.cloche.spi.container;

import dev.cloche.Limits;
import dev.cloche.MemoryHold;
import dev.cloche.Workspace;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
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
   */
  record Settings(
      String image,
      Duration lifetime,
      @Nullable Limits jobLimits,
      @Nullable UnaryOperator<Map<?, ?>> fetch,
      Runnable onVisit,
      Runnable onDeath,
      LongFunction<MemoryHold> memory) {}

  /**
   * One program to run.
   *
   * @param launcher null for a shell script
   * @param files what to put in the working directory first
   * @param bindings the names that the job binds, which a container cannot call
   */
  record Task(
      Program program,
      @Nullable Launcher launcher,
      List<String> args,
      Map<String, String> env,
      InputStream stdin,
      Map<String, byte[]> files,
      List<String> bindings,
      Limits limits,
      Watcher watcher) {}

  /** Follows a task on the thread that runs it. Any method may end it with a {@link Halt}. */
  interface Watcher {
    /** Takes standard output. */
    void stdout(ByteBuffer bytes);

    /** Takes standard error. */
    void stderr(ByteBuffer bytes);

    /** Is called many times a second. */
    void checkpoint();

    /** Reserves heap for the task's files and value, until it ends. */
    void reserveHeap(long bytes);
  }

  /** How a task ended, with the files that it changed and the container's peak memory. */
  record Ending(Outcome outcome, Map<String, byte @Nullable []> files, long memoryBytes) {}

  /** Runs a task. If it is halted, its processes are killed before this returns. */
  Ending run(Task task);

  /** Reads a file. */
  byte[] read(String path);

  /** Writes a file, and returns its size. */
  long write(String path, byte[] contents);

  /** Lists a folder. */
  List<Workspace.Entry> list(String path);

  /** Deletes a file or a folder, and returns its path. */
  String delete(String path);

  /** Returns a port's preview URL. */
  URI expose(int port);

  /** Whether it is still running. */
  boolean isAlive();

  /** Removes it, and never throws. */
  void remove();
}
