package dev.cloche.internal.call;

import dev.cloche.Limit;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.support.Units;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds each row of a batch to its time on a processor. Only the guest's thread uses it. */
final class RowLimit {
  /** A slice that takes longer has met work of the host's, such as compiling the row's function. */
  private static final long MAX_SLICE_NANOS = 2_000_000;

  private final Duration compute;
  private final Halt exceeded;
  private boolean isInRow;

  /** When the row's last slice of fuel ended. Most rows end before one does, and read no clock. */
  private @Nullable Duration sliceEnd;

  private long spentNanos;

  RowLimit(Duration compute) {
    this.compute = compute;
    exceeded =
        Halt.limit(
            Limit.COMPUTE,
            "The row computed for more than "
                + Units.time(compute)
                + ". Look for an endless loop, or do less work.");
  }

  /** Whether it is what stopped the guest. */
  @SuppressWarnings("ReferenceEquality")
  boolean hasThrown(Throwable end) {
    return end == exceeded;
  }

  Outcome outcome() {
    return exceeded.outcome();
  }

  void setInRow(boolean isInRow) {
    this.isInRow = isInRow;
    sliceEnd = null;
    spentNanos = 0;
  }

  void check(Meter meter) {
    if (!isInRow) {
      return;
    }
    Duration now = meter.computedSoFar();
    spentNanos += sliceEnd == null ? 0 : Math.min(MAX_SLICE_NANOS, now.minus(sliceEnd).toNanos());
    sliceEnd = now;
    if (Duration.ofNanos(spentNanos).compareTo(compute) > 0) {
      throw exceeded;
    }
  }
}
