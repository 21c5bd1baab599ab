package dev.cloche.spi.language;

import dev.cloche.Limits;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one call may reach. Any method may end the call with a {@link Halt}. */
public interface Host {
  /** Whose call it is. */
  String tenant();

  /** The call's limits. */
  Limits limits();

  /** The arguments that follow the program's name. */
  List<String> args();

  /** The environment variables. */
  Map<String, String> env();

  /** Reads some of standard input, waiting if need be. Returns no bytes at its end. */
  byte[] readStdin(int maxLength);

  /** Whether this call has been given any of its standard input. */
  default boolean hasReadStdin() {
    return false;
  }

  /** Appends to standard output. */
  void writeStdout(ByteBuffer bytes);

  /** Appends to standard error. */
  void writeStderr(ByteBuffer bytes);

  /** Adds to what the call has displayed: an object that maps media types to contents. */
  default void display(Value forms) {}

  /** Some sentences on what the program's author can do about a module that is missing. */
  default String adviceOnMissingModule() {
    return "";
  }

  /** The time of day, in nanoseconds since 1970. */
  long epochNanos();

  /** The nanoseconds since the call began, or its session or prepared program did. */
  long elapsedNanos();

  /** Fills a buffer with bytes that are fit for secrets, unless the job is seeded. */
  void fillRandom(ByteBuffer target);

  /** Whether the job is seeded, so that nothing of it may depend on earlier calls. */
  default boolean isSeeded() {
    return false;
  }

  /** Blocks the guest, which keeps its thread but not its turn on a processor. */
  void sleep(long nanos);

  /** The further threads that the guest may start. */
  default GuestThreads threads() {
    return GuestThreads.NONE;
  }

  /** Whether this call has written to standard output. */
  default boolean hasPrinted() {
    return false;
  }

  /** The program's own text, if this is the absolute path that it runs under. */
  default byte @Nullable [] programAt(String path) {
    return null;
  }

  /** The way to the job's bindings. */
  HostCalls calls();

  /** Takes the outcome of a batch's last row, if any. Returns the next, or null after the last. */
  @Nullable String nextRow(@Nullable Outcome last);

  /** The files that the job was given. */
  JobFiles files();

  /**
   * The guest's system, which {@code factory} makes on first use unless an earlier call left one.
   */
  SystemState system(Supplier<SystemState> factory);

  /** Charges the guest fuel for the host's work on so many bytes. */
  void payForBytes(long count);

  /** Checks the deadline and cancellation, during long work that no guest pays for. */
  void checkpoint();

  /** Reserves heap for something that the host holds for the guest. */
  void reserveHeap(long bytes);

  /** Reserves heap for as long as this guest lasts, if there is any to be had without a wait. */
  default boolean tryReserveForGuest(long bytes) {
    reserveHeap(bytes);
    return true;
  }

  /** Does work that the program has not asked for, so that it does not count as its own. */
  default <T> T uncounted(Supplier<T> work) {
    return work.get();
  }

  /** Gives back what {@link #reserveHeap} took. */
  void releaseHeap(long bytes);

  /**
   * Runs a tool, or recalls its answer to the same request from the same tenant. That takes the
   * call's time but none of its fuel, which would otherwise depend on the cache.
   */
  String runTool(Tool tool, String request);
}
