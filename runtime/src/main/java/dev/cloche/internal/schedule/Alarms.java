package dev.cloche.internal.schedule;

import java.util.concurrent.Future;

/** Does brief things later. */
public interface Alarms {
  /** Runs an action that never blocks after a delay, unless the sandbox has closed by then. */
  Future<?> after(long nanos, Runnable action);
}
