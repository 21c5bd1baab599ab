package dev.cloche.spi.container;

import dev.cloche.Limits;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One program to run in a container.
 *
 * @param id names its process
 * @param launcher null for a shell script
 * @param files what to put in its working directory first
 * @param bindings the functions that it may call, such as {@code orders.find}
 */
public record Task(
    String id,
    Manner manner,
    Program program,
    @Nullable Launcher launcher,
    List<String> args,
    Map<String, String> env,
    InputStream stdin,
    Map<String, byte[]> files,
    List<String> bindings,
    Limits limits,
    Watcher watcher) {

  /** Follows a task on the thread that runs it. Any method may end it with a {@link Halt}. */
  public interface Watcher {
    /** Is told that its process exists. */
    void started();

    /** Takes standard output. */
    void stdout(ByteBuffer bytes);

    /** Takes standard error. */
    void stderr(ByteBuffer bytes);

    /** Takes something that it has displayed. */
    void display(Value forms);

    /** Starts a host call, from any thread. The reply is {@link Value} text, as an isolate gets. */
    CompletableFuture<String> callHost(Value request);

    /** Is called many times a second. */
    void checkpoint();

    /** Reserves heap for the task's files and value, until it ends. */
    void reserveHeap(long bytes);

    /** Whether this JVM is letting go of the task's container. */
    boolean isLeaving();
  }

  /** How a task ended, with the files that it changed and the container's peak memory. */
  public record Ending(Outcome outcome, Map<String, byte @Nullable []> files, long memoryBytes) {}
}
