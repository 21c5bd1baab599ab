package dev.cloche.internal.isolate;

import java.time.Instant;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The time as a guest sees it. */
sealed interface GuestClock {
  long epochNanos();

  long elapsedNanos();

  /** Notes that the guest has waited. */
  void slept(long nanos);

  /** The host's own time, in whole microseconds. */
  final class Real implements GuestClock {
    private final long startNanos;

    Real(@Nullable SavedState from) {
      startNanos = from == null ? System.nanoTime() : from.savedAtNanos() - from.elapsedNanos();
    }

    @Override
    public long epochNanos() {
      Instant now = Instant.now();
      return coarse(now.getEpochSecond() * 1_000_000_000L + now.getNano());
    }

    @Override
    public long elapsedNanos() {
      return coarse(System.nanoTime() - startNanos);
    }

    @Override
    public void slept(long nanos) {}

    private static long coarse(long nanos) {
      return nanos - nanos % 1000;
    }
  }

  /** A seeded job's time. It follows fuel, so that a loop that watches the clock still ends. */
  final class Simulated implements GuestClock {
    private static final long ORIGIN_NANOS = 1_735_689_600L * 1_000_000_000L;
    private static final long NANOS_PER_FUEL = 10;

    private final LongSupplier fuelUsed;
    private long sleptNanos;

    Simulated(@Nullable SavedState from, LongSupplier fuelUsed) {
      sleptNanos = from == null ? 0 : from.elapsedNanos();
      this.fuelUsed = fuelUsed;
    }

    @Override
    public long epochNanos() {
      return ORIGIN_NANOS + elapsedNanos();
    }

    @Override
    public long elapsedNanos() {
      return sleptNanos + fuelUsed.getAsLong() * NANOS_PER_FUEL;
    }

    @Override
    public void slept(long nanos) {
      sleptNanos += Math.max(0, nanos);
    }
  }
}
