package dev.cloche;

import java.util.Optional;

/** Is told of every job, once, before its caller is. */
@FunctionalInterface
public interface AuditListener {
  /**
   * Takes a record, on any thread. An exception is logged, and does not change the job's result.
   */
  void record(AuditRecord record);

  /**
   * Takes an {@linkplain AuditRecord#isUnfinished unfinished} record just before a job first acts
   * outside its isolate, in a container or by a host call. Store it, and a crash leaves a trace of
   * what may have happened. {@link #record} gets the same id later or, rarely, at the same time. An
   * exception stops the job before that effect.
   */
  default void started(AuditRecord record) {}

  /**
   * Returns why records cannot be kept just now, if so. Jobs are then refused with {@link
   * UnavailableException}. It is asked before every job, and must be quick.
   */
  default Optional<String> obstacle() {
    return Optional.empty();
  }
}
