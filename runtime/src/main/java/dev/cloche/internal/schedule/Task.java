package dev.cloche.internal.schedule;

import dev.cloche.Quotas;

/** Work that needs a guest thread and a turn on a processor. */
public interface Task {
  /** Whose share of the processors it uses. */
  String tenant();

  /** That tenant's quotas. */
  Quotas quotas();

  /** Does the work, and never throws. */
  void run(Turn turn);

  /** Whether what it leaves for {@link Turn#afterwards} may run an application's code. */
  boolean runsCallbacks();

  /** Whether it was made on one of the scheduler's threads, which may be waiting for it. */
  boolean isNested();
}
