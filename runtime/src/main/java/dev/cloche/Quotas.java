package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;

/** How much of a sandbox one tenant may use. Immutable: each setter returns a changed copy. */
@CheckReturnValue
public final class Quotas {
  private static final Quotas DEFAULTS =
      new Quotas(32, 50_000, 1_000_000, 0, Long.MAX_VALUE, Limits.defaults());

  private final int maxRunningCalls;
  private final int maxQueuedCalls;
  private final int maxSessions;
  private final int maxContainers;
  private final long maxStoredBytes;
  private final Limits ceilings;

  private Quotas(
      int maxRunningCalls,
      int maxQueuedCalls,
      int maxSessions,
      int maxContainers,
      long maxStoredBytes,
      Limits ceilings) {
    this.maxStoredBytes = maxStoredBytes;
    this.maxContainers = maxContainers;
    this.maxRunningCalls = maxRunningCalls;
    this.maxQueuedCalls = maxQueuedCalls;
    this.maxSessions = maxSessions;
    this.ceilings = ceilings;
  }

  /** Returns the defaults. */
  public static Quotas defaults() {
    return DEFAULTS;
  }

  /**
   * Limits the calls that hold a thread: those that compute, and those that wait without being
   * parked. Further calls queue. The default is 32.
   */
  public Quotas maxRunningCalls(int calls) {
    return new Quotas(
        atLeast(1, calls, "maxRunningCalls"),
        maxQueuedCalls,
        maxSessions,
        maxContainers,
        maxStoredBytes,
        ceilings);
  }

  /** Returns the quota that {@link #maxRunningCalls(int)} sets. */
  public int maxRunningCalls() {
    return maxRunningCalls;
  }

  /** Limits the calls that wait to start. Further calls are refused. The default is 50,000. */
  public Quotas maxQueuedCalls(int calls) {
    return new Quotas(
        maxRunningCalls,
        atLeast(1, calls, "maxQueuedCalls"),
        maxSessions,
        maxContainers,
        maxStoredBytes,
        ceilings);
  }

  /** Returns the quota that {@link #maxQueuedCalls(int)} sets. */
  public int maxQueuedCalls() {
    return maxQueuedCalls;
  }

  /**
   * Limits open sessions and, apart from them, prepared programs. Durable ones are counted apart
   * again, across all the sandboxes of their store. The default is a million.
   */
  public Quotas maxSessions(int sessions) {
    return new Quotas(
        maxRunningCalls,
        maxQueuedCalls,
        atLeast(0, sessions, "maxSessions"),
        maxContainers,
        maxStoredBytes,
        ceilings);
  }

  /**
   * Limits what durable sessions take in their store and, apart from them, durable programs. Each
   * counts as a multiple of 64 KiB. A call that would pass it is rolled back. There is no limit by
   * default.
   */
  public Quotas maxStoredBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("maxStoredBytes must be at least 0, but is " + bytes);
    }
    return new Quotas(maxRunningCalls, maxQueuedCalls, maxSessions, maxContainers, bytes, ceilings);
  }

  /** Returns the quota that {@link #maxStoredBytes(long)} sets. */
  public long maxStoredBytes() {
    return maxStoredBytes;
  }

  /** Returns the quota that {@link #maxSessions(int)} sets. */
  public int maxSessions() {
    return maxSessions;
  }

  /**
   * Grants containers: this many at once, for jobs and workspaces together. The default is none.
   */
  public Quotas maxContainers(int containers) {
    return new Quotas(
        maxRunningCalls,
        maxQueuedCalls,
        maxSessions,
        atLeast(0, containers, "maxContainers"),
        maxStoredBytes,
        ceilings);
  }

  /** Returns the quota that {@link #maxContainers(int)} sets. */
  public int maxContainers() {
    return maxContainers;
  }

  /**
   * Makes each limit that is set in {@code ceilings} the most that a job may ask for. A job that
   * sets more is refused, and a higher default is lowered. There are none by default.
   */
  public Quotas ceilings(Limits ceilings) {
    return new Quotas(
        maxRunningCalls,
        maxQueuedCalls,
        maxSessions,
        maxContainers,
        maxStoredBytes,
        requireNonNull(ceilings, "ceilings"));
  }

  /** Returns what {@link #ceilings(Limits)} sets. */
  public Limits ceilings() {
    return ceilings;
  }

  static int atLeast(int least, int value, String name) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
    return value;
  }
}
