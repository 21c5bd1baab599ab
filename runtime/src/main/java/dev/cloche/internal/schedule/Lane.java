package dev.cloche.internal.schedule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One tenant's share of the {@link Scheduler}, which guards all of it. */
final class Lane {
  /** While so many of its threads are in the application's callbacks, its tasks wait. */
  private static final int MAX_REPORTING = 32;

  final String tenant;

  /** Tasks that have not run yet. A set, so that one can leave the queue at once. */
  final Set<Task> fresh = new LinkedHashSet<>();

  /** Tasks that waited and may go on. They come first, since they hold memory. */
  final Set<Task> resumed = new LinkedHashSet<>();

  /** Stopped calls that only have to report, which need no place among the running. */
  final Set<Task> ending = new LinkedHashSet<>();

  /** Calls that callbacks have made and may be waiting for, so they cannot wait for callbacks. */
  final Set<Task> nested = new LinkedHashSet<>();

  /** Threads that gave up their turn and want another. */
  final Deque<Worker> interrupted = new ArrayDeque<>();

  /** How many of its tasks have a thread. */
  int active;

  /** How many may have one. */
  int maxActive = 32;

  /** How many more threads have ended a task, and are in callbacks that may block. */
  int reporting;

  /** The processor time that it has had. The lane with the least goes next. */
  long usedNanos;

  /** Alternates, so that long tasks and new ones both make progress. */
  boolean prefersInterrupted;

  Lane(String tenant, long usedNanos) {
    this.tenant = tenant;
    this.usedNanos = usedNanos;
  }

  int threads() {
    return active + reporting;
  }

  boolean hasTasks() {
    return !fresh.isEmpty() || !resumed.isEmpty() || !ending.isEmpty() || !nested.isEmpty();
  }

  boolean isEmpty() {
    return threads() == 0 && !hasTasks();
  }

  boolean withdraw(Task task) {
    return fresh.remove(task) || resumed.remove(task) || nested.remove(task);
  }

  /** The queue whose oldest task may have a thread now, if any. */
  @Nullable Set<Task> readyQueue() {
    boolean mayReport = reporting < MAX_REPORTING;
    if (!ending.isEmpty() && mayReport && active < maxActive + MAX_REPORTING) {
      return ending;
    }
    if (active >= maxActive) {
      return null;
    }
    if (!nested.isEmpty()) {
      return nested;
    }
    Set<Task> queue = resumed.isEmpty() ? fresh : resumed;
    return mayReport && !queue.isEmpty() ? queue : null;
  }

  Task takeTask() {
    Iterator<Task> oldest = requireNonNull(readyQueue()).iterator();
    Task task = oldest.next();
    oldest.remove();
    return task;
  }
}
