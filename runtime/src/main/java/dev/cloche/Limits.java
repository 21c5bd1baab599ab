package dev.cloche;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.EnumMap;
import org.jspecify.annotations.Nullable;

/**
 * What one call may use. Immutable: each setter returns a changed copy, and throws {@link
 * InvalidJobException} for a value out of range. No guest can catch a limit.
 */
@CheckReturnValue
public final class Limits {
  private static final long MIB = 1 << 20;
  private static final Duration LONGEST = Duration.ofDays(365);
  private static final Limits DEFAULTS = new Limits(new EnumMap<>(Limit.class));

  /** The limits that were set, in nanoseconds, units or bytes. */
  private final EnumMap<Limit, Long> chosen;

  private Limits(EnumMap<Limit, Long> chosen) {
    this.chosen = chosen;
  }

  /** Returns limits with nothing set. */
  public static Limits defaults() {
    return DEFAULTS;
  }

  /** Limits the time from submission to result, waiting included. The default is 60 seconds. */
  public Limits timeout(Duration timeout) {
    return with(Limit.TIMEOUT, timeout);
  }

  /** Returns the limit that {@link #timeout(Duration)} sets. */
  public Duration timeout() {
    return Duration.ofNanos(get(Limit.TIMEOUT));
  }

  /**
   * Limits the time that the guest computes, which leaves out timers, host calls and waiting for a
   * turn. The default is 30 seconds.
   */
  public Limits compute(Duration compute) {
    return with(Limit.COMPUTE, compute);
  }

  /** Returns the limit that {@link #compute(Duration)} sets. */
  public Duration compute() {
    return Duration.ofNanos(get(Limit.COMPUTE));
  }

  /**
   * Limits work, in units that depend only on the code run and the release of Cloche: about one for
   * each call and each turn of a loop inside the language's interpreter. There is no limit by
   * default.
   */
  public Limits fuel(long units) {
    return with(Limit.FUEL, units, 1, Long.MAX_VALUE);
  }

  /** Returns the limit that {@link #fuel(long)} sets, or {@link Long#MAX_VALUE} for none. */
  public long fuel() {
    return get(Limit.FUEL);
  }

  /**
   * Limits the guest's memory and tables, its language's interpreter included, to at most 2 GiB. It
   * does not cover output or values. The default is 128 MiB.
   */
  public Limits memoryBytes(long bytes) {
    return with(Limit.MEMORY, bytes, 1, 2048 * MIB);
  }

  /** Returns the limit that {@link #memoryBytes(long)} sets. */
  public long memoryBytes() {
    return get(Limit.MEMORY);
  }

  /** Limits standard output and error together, to at most 1 GiB. The default is 1 MiB. */
  public Limits outputBytes(long bytes) {
    return with(Limit.OUTPUT, bytes, 0, 1024 * MIB);
  }

  /** Returns the limit that {@link #outputBytes(long)} sets. */
  public long outputBytes() {
    return get(Limit.OUTPUT);
  }

  /**
   * Limits the program's value, and each host call's arguments and answer, measured as JSON, to at
   * most 1 GiB. The input is bounded by memory instead. The default is 8 MiB.
   */
  public Limits valueBytes(long bytes) {
    return with(Limit.VALUE, bytes, 4, 1024 * MIB);
  }

  /** Returns the limit that {@link #valueBytes(long)} sets. */
  public long valueBytes() {
    return get(Limit.VALUE);
  }

  /**
   * Limits what the guest's files hold, the job's own included, to at most 1 GiB. A granted
   * folder's files count once they are written to. The default is 64 MiB.
   */
  public Limits fileBytes(long bytes) {
    return with(Limit.FILES, bytes, 0, 1024 * MIB);
  }

  /** Returns the limit that {@link #fileBytes(long)} sets. */
  public long fileBytes() {
    return get(Limit.FILES);
  }

  /** Limits how many times the guest calls its bindings. The default is 1,000. */
  public Limits hostCalls(long calls) {
    return with(Limit.HOST_CALLS, calls, 0, Integer.MAX_VALUE);
  }

  /** Returns the limit that {@link #hostCalls(long)} sets. */
  public long hostCalls() {
    return get(Limit.HOST_CALLS);
  }

  /**
   * Returns these limits as a tenant with such {@linkplain Quotas#ceilings(Limits) ceilings} has
   * them: each default that is above its ceiling is lowered.
   *
   * @throws InvalidJobException if a limit that was set is above its ceiling
   */
  public Limits within(Limits ceilings) {
    if (ceilings.chosen.isEmpty()) {
      return this;
    }
    var lowered = new EnumMap<>(chosen);
    ceilings.chosen.forEach(
        (limit, ceiling) -> {
          if (get(limit) > ceiling && lowered.put(limit, ceiling) != null) {
            boolean isTime = limit == Limit.TIMEOUT || limit == Limit.COMPUTE;
            throw new InvalidJobException(
                fieldOf(limit),
                "is above the tenant's ceiling of " + (isTime ? ceiling / 1_000_000 : ceiling));
          }
        });
    return new Limits(lowered);
  }

  /**
   * Returns these limits with each that is above its ceiling lowered to that, even if it was set.
   */
  public Limits atMost(Limits ceilings) {
    var lowered = new EnumMap<>(chosen);
    ceilings.chosen.forEach((limit, ceiling) -> lowered.put(limit, Math.min(get(limit), ceiling)));
    return new Limits(lowered);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Limits limits && chosen.equals(limits.chosen);
  }

  @Override
  public int hashCode() {
    return chosen.hashCode();
  }

  @Override
  public String toString() {
    return "Limits" + chosen;
  }

  private long get(Limit limit) {
    Long value = chosen.get(limit);
    return value != null ? value : defaultOf(limit);
  }

  private static long defaultOf(Limit limit) {
    return switch (limit) {
      case TIMEOUT -> 60_000_000_000L;
      case COMPUTE -> 30_000_000_000L;
      case FUEL, STACK -> Long.MAX_VALUE;
      case MEMORY -> 128 * MIB;
      case OUTPUT -> MIB;
      case VALUE -> 8 * MIB;
      case FILES -> 64 * MIB;
      case HOST_CALLS -> 1000;
    };
  }

  private static String fieldOf(Limit limit) {
    return "limits."
        + switch (limit) {
          case TIMEOUT, COMPUTE -> limit + "Ms";
          case MEMORY, OUTPUT, VALUE -> limit + "Bytes";
          case FILES -> "fileBytes";
          case FUEL, STACK, HOST_CALLS -> limit;
        };
  }

  private Limits with(Limit limit, Duration duration) {
    if (duration.isNegative() || duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw new InvalidJobException(fieldOf(limit), "must be more than zero and at most a year");
    }
    return with(limit, duration.toNanos(), 1, Long.MAX_VALUE);
  }

  private Limits with(Limit limit, long value, long least, long most) {
    if (value < least || value > most) {
      String bound = value < least ? "at least " + least : "at most " + most;
      throw new InvalidJobException(fieldOf(limit), "must be " + bound + ", but is " + value);
    }
    var copy = new EnumMap<>(chosen);
    copy.put(limit, value);
    return new Limits(copy);
  }
}
