package dev.cloche;

/** Is told of every job, once, before its caller is. */
@FunctionalInterface
public interface AuditListener {
  /**
   * Takes a record, on any thread. An exception is logged, and does not change the job's result.
   */
  void record(AuditRecord record);
}
