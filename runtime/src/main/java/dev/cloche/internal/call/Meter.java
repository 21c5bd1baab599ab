package dev.cloche.internal.call;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.schedule.Turn;
import dev.cloche.spi.Halt;
import dev.cloche.spi.Units;
import dev.cloche.spi.wasm.Supervisor;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds one call to its limits. Fuel is handed out in slices, and the end of each slice is where
 * the budget, the clocks and cancellation are checked, and where a long call lets others run.
 */
public final class Meter implements Supervisor {
  /** About a tenth of a millisecond of compiled code. */
  private static final long SLICE_FUEL = 10_000;

  private final Limits limits;
  private final HeapBudget budget;
  private final long startNanos = System.nanoTime();
  private final long timeoutNanos;

  private long computeNanosLeft;
  private long computingSince;
  private @Nullable Turn turn;
  private volatile @Nullable Halt stopReason;
  private volatile @Nullable Thread sleeper;

  public Meter(Limits limits, HeapBudget budget) {
    this.limits = limits;
    this.budget = budget;
    timeoutNanos = limits.timeout().toNanos();
    computeNanosLeft = limits.compute().toNanos();
  }

  /** Has the next check end the call. Any thread may call this. */
  public synchronized void stop(Halt reason) {
    if (stopReason == null) {
      stopReason = reason;
    }
    wakeSleeper();
  }

  /** Has a guest in {@link #await} look at its condition again. Any thread may call this. */
  void wakeSleeper() {
    LockSupport.unpark(sleeper);
  }

  boolean isStopped() {
    return stopReason != null;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  Duration computed() {
    return limits.compute().minusNanos(computeNanosLeft);
  }

  public long nanosLeft() {
    return timeoutNanos - (System.nanoTime() - startNanos);
  }

  void startComputing(Turn turn) {
    this.turn = turn;
    computingSince = System.nanoTime();
  }

  /** For a call that goes on in a container, where it takes no turns. */
  void leaveProcessors() {
    turn = null;
  }

  void stopComputing() {
    computeNanosLeft -= System.nanoTime() - computingSince;
  }

  /** Runs something that may block, with the processor left to other calls meanwhile. */
  void offProcessor(Runnable work) {
    Turn held = turn;
    if (held == null) {
      work.run();
      return;
    }
    stopComputing();
    held.giveUp();
    try {
      work.run();
    } finally {
      held.retake();
      startComputing(held);
    }
  }

  /** Blocks the guest until an event, or for {@code maxNanos}, unless the call ends first. */
  void await(BooleanSupplier hasHappened, long maxNanos) {
    long until = System.nanoTime() + Math.min(maxNanos, nanosLeft());
    sleeper = Thread.currentThread();
    offProcessor(
        () -> {
          while (!hasHappened.getAsBoolean() && !isStopped() && until - System.nanoTime() > 0) {
            Thread.interrupted();
            LockSupport.parkNanos(this, until - System.nanoTime());
          }
        });
    sleeper = null;
    check();
  }

  /** Ends the call if it was stopped or its time is up. */
  public void checkDeadline() {
    checkDeadline(System.nanoTime());
  }

  private void checkDeadline(long now) {
    Halt reason = stopReason;
    if (reason != null) {
      throw reason;
    }
    if (now - startNanos >= timeoutNanos) {
      throw timedOut();
    }
  }

  /** The same, or if it has computed for too long. A long call lets others run here. */
  void check() {
    long now = System.nanoTime();
    checkDeadline(now);
    if (now - computingSince >= computeNanosLeft) {
      throw Halt.computedTooLong(limits);
    }
    if (requireNonNull(turn).isOver(now)) {
      offProcessor(() -> {});
    }
  }

  void checkFuel(long fuelUsed) {
    if (fuelUsed > limits.fuel()) {
      throw Halt.limit(
          Limit.FUEL,
          "The program used all "
              + limits.fuel()
              + " units of its fuel. Look for an endless loop, or do less work.");
    }
  }

  Halt timedOut() {
    return Halt.limit(
        Limit.TIMEOUT,
        "The call took more than "
            + Units.time(limits.timeout())
            + ". Look for an endless loop or a long wait, or do less work.");
  }

  /** The same limits on time and memory, and none on fuel. */
  Supervisor forTools() {
    return new Supervisor() {
      @Override
      public long refuel(long fuelUsed) {
        check();
        return SLICE_FUEL;
      }

      @Override
      public long memoryCapBytes() {
        return Math.max(limits.memoryBytes(), Limits.defaults().memoryBytes());
      }

      @Override
      public void memoryCapExceeded() {
        throw Halt.limit(
            Limit.MEMORY,
            "The source is too large to translate in "
                + Units.bytes(memoryCapBytes())
                + ". Shorten it.");
      }

      @Override
      public void reserveHeap(long bytes) {
        budget.reserve(bytes);
      }

      @Override
      public void releaseHeap(long bytes) {
        budget.release(bytes);
      }
    };
  }

  @Override
  public long refuel(long fuelUsed) {
    checkFuel(fuelUsed);
    check();
    return Math.min(SLICE_FUEL, limits.fuel() - fuelUsed);
  }

  @Override
  public long memoryCapBytes() {
    return limits.memoryBytes();
  }

  @Override
  public void memoryCapExceeded() {
    throw Halt.outOfMemory(limits.memoryBytes());
  }

  @Override
  public void reserveHeap(long bytes) {
    budget.reserve(bytes);
  }

  @Override
  public void releaseHeap(long bytes) {
    budget.release(bytes);
  }
}
