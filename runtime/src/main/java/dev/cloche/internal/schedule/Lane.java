package dev.cloche.internal.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/** One tenant's share of the {@link Scheduler}, which guards all of it. */
final class Lane {
  final String tenant;

  /** Tasks that have not run yet. A set, so that one can leave the queue at once. */
  final Set<Task> fresh = new LinkedHashSet<>();

  /** Tasks that waited and may go on. They come first, since they hold memory. */
  final Set<Task> resumed = new LinkedHashSet<>();

  /** Threads that gave up their turn and want another. */
  final Deque<Worker> interrupted = new ArrayDeque<>();

  /** How many of its tasks have a thread. */
  int active;

  /** How many may have one. */
  int maxActive = 32;

  /** The processor time that it has had. The lane with the least goes next. */
  long usedNanos;

  /** Alternates, so that long tasks and new ones both make progress. */
  boolean prefersInterrupted;

  Lane(String tenant, long usedNanos) {
    this.tenant = tenant;
    this.usedNanos = usedNanos;
  }

  boolean hasTasks() {
    return !fresh.isEmpty() || !resumed.isEmpty();
  }

  boolean isEmpty() {
    return active == 0 && !hasTasks();
  }

  Task takeTask() {
    Iterator<Task> oldest = (resumed.isEmpty() ? fresh : resumed).iterator();
    Task task = oldest.next();
    oldest.remove();
    return task;
  }
}
