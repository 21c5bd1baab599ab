package dev.cloche.internal.registry;

import dev.cloche.InvalidJobException;
import dev.cloche.spi.support.Units;
import java.time.Duration;

/** How long something may go unused, and how long it may live in all. */
public record Lifetime(Duration idle, Duration max) {
  /** A century. */
  public static final Duration UNLIMITED = Duration.ofDays(36_500);

  /** The default for sessions and workspaces. */
  public static final Lifetime DEFAULT =
      new Lifetime(Duration.ofMinutes(10), Duration.ofMinutes(10));

  /** The default for what is durable. */
  public static final Lifetime DURABLE = new Lifetime(Duration.ofDays(7), Duration.ofDays(7));

  /** Checks both. */
  public Lifetime {
    idle = checked(idle, "idleTimeoutMs");
    max = checked(max, "maxLifetimeMs");
  }

  /** Why something has ended, in words that follow its kind. */
  public String tooOld() {
    return "reached its maximum lifetime of " + Units.time(max);
  }

  /** As {@link #tooOld}. */
  public String tooIdle() {
    return "was idle for " + Units.time(idle);
  }

  private static Duration checked(Duration time, String field) {
    if (time.isNegative() || time.isZero()) {
      throw new InvalidJobException(field, "must be more than zero");
    }
    return time.compareTo(UNLIMITED) > 0 ? UNLIMITED : time;
  }
}
