package dev.cloche;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * The call on whose behalf a handler runs. The guest can neither see nor change any of it. It is
 * thread-safe, and stays readable after the call has ended.
 */
public interface CallContext {
  /** Returns the id that the call's result will have. */
  String id();

  /** Returns the job's tenant. */
  String tenant();

  /** Returns the job's end user, if it has one. */
  Optional<String> user();

  /** Returns when the call times out. */
  Instant deadline();

  /** Returns the job's limits. */
  Limits limits();

  /** Returns what {@link Job#attribute} set. */
  Map<String, Object> attributes();

  /** Returns whether the call has ended, so that nobody waits for the handler's answer. */
  boolean isCancelled();

  /**
   * Returns a stage that completes when {@link #isCancelled} becomes true. Actions on it must not
   * block.
   */
  CompletionStage<Void> cancellation();

  /**
   * Takes a part of the tenant's memory for something large that the handler is about to hold,
   * until it is closed or the call ends.
   *
   * @throws RefusalException if there is no room
   */
  default MemoryHold reserveMemory(long bytes) {
    return () -> {};
  }
}
