package dev.cloche.internal.schedule;

/**
 * A running {@link Task}'s hold on a processor. Only the thread that is running the task may use
 * it.
 */
public interface Turn {
  /** Whether it has had its quantum while another task waits. */
  boolean isOver(long nowNanos);

  /** Whether another task waits for a processor. */
  boolean isWanted();

  /** Lets another task have the processor. This one keeps its thread. */
  void giveUp();

  /** Waits for a processor, after {@link #giveUp}. */
  void retake();

  /** Has the thread do one more thing, once the task has ended and holds nothing. */
  void afterwards(Runnable action);
}
