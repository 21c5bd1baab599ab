package dev.cloche.internal.call;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.schedule.Spin;
import dev.cloche.internal.schedule.Turn;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.support.Units;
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

  private final long timeoutNanos;

  private boolean hasStarted;
  private long startNanos;
  private long computeNanosLeft;
  private long computingSince;
  private @Nullable Turn turn;
  private volatile @Nullable Halt stopReason;
  private volatile @Nullable Thread sleeper;
  private volatile @Nullable Runnable onStop;

  public Meter(Limits limits, HeapBudget budget) {
    this.limits = limits;
    this.budget = budget;
    timeoutNanos = limits.timeout().toNanos();
    computeNanosLeft = limits.compute().toNanos();
  }

  /** Starts the clock, unless an earlier tier has. Checking the job takes none of its time. */
  public void start() {
    if (!hasStarted) {
      hasStarted = true;
      startNanos = System.nanoTime();
    }
  }

  /** What the call's memory counts against. */
  public HeapBudget budget() {
    return budget;
  }

  /** Has the next check end the call. Any thread may call this. */
  public void stop(Halt reason) {
    synchronized (this) {
      if (stopReason == null) {
        stopReason = reason;
      }
    }
    wakeSleeper();
    Runnable action = onStop;
    if (action != null) {
      action.run();
    }
  }

  /** Sets what brings a stopped call to its next check, when it has no thread to make one. */
  public void onStop(@Nullable Runnable action) {
    onStop = action;
  }

  /** Has a guest in {@link #await} look at its condition again. Any thread may call this. */
  public void wakeSleeper() {
    LockSupport.unpark(sleeper);
  }

  public boolean isStopped() {
    return stopReason != null;
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  public Duration computed() {
    return limits.compute().minusNanos(computeNanosLeft);
  }

  public long nanosLeft() {
    return timeoutNanos - (System.nanoTime() - startNanos);
  }

  public void startComputing(Turn turn) {
    this.turn = turn;
    computingSince = System.nanoTime();
  }

  /** For a call that goes on in a container, where it takes no turns. */
  public void leaveProcessors() {
    turn = null;
  }

  public void stopComputing() {
    computeNanosLeft -= System.nanoTime() - computingSince;
  }

  /** Runs something that may block, with the processor left to other calls meanwhile. */
  public void offProcessor(Runnable work) {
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

  /** Keeps the processor until an event that is about to happen, unless another call wants it. */
  public void spinUntil(BooleanSupplier hasHappened, long maxNanos) {
    Turn held = requireNonNull(turn);
    Spin.until(() -> hasHappened.getAsBoolean() || held.isWanted(), maxNanos);
  }

  /** Blocks the guest until an event, or for {@code maxNanos}, unless the call ends first. */
  public void await(BooleanSupplier hasHappened, long maxNanos) {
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
  public void check() {
    long now = System.nanoTime();
    checkDeadline(now);
    if (now - computingSince >= computeNanosLeft) {
      throw Halt.computedTooLong(limits);
    }
    if (requireNonNull(turn).isOver(now)) {
      offProcessor(() -> {});
    }
  }

  public void checkFuel(long fuelUsed) {
    if (fuelUsed > limits.fuel()) {
      throw Halt.limit(
          Limit.FUEL,
          "The program used all "
              + limits.fuel()
              + " units of its fuel. Look for an endless loop, or do less work.");
    }
  }

  public Halt timedOut() {
    return Halt.limit(
        Limit.TIMEOUT,
        "The call took more than "
            + Units.time(limits.timeout())
            + ". Look for an endless loop or a long wait, or do less work.");
  }

  /** The same limits on time and memory, and none on fuel. */
  public Supervisor forTools() {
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
