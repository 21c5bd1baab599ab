package dev.cloche.internal.call;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.schedule.Spin;
import dev.cloche.internal.schedule.Turn;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.wasm.Supervisor;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds one call to its limits. Fuel is handed out in slices, and the end of each slice is where
 * the budget, the clocks and cancellation are checked, and where a long call lets others run.
 */
public final class Meter implements Supervisor {
  /** About a tenth of a millisecond of compiled code. */
  private static final long SLICE_FUEL = 10_000;

  private final Limits limits;
  private final Account account;

  private final long timeoutNanos;

  private boolean hasStarted;
  private long startNanos;
  private long computeNanosLeft;
  private boolean isComputing;

  // When it last started to compute, by the wall clock and by its thread's own.
  private long computingSince;
  private long threadNanosAtStart;
  private @Nullable Turn turn;
  private @Nullable RowLimit rowLimit;
  private volatile @Nullable Halt stopReason;
  private volatile @Nullable Thread sleeper;
  private volatile @Nullable Runnable onStop;

  public Meter(String tenant, Limits limits, HeapBudget budget) {
    this.limits = limits;
    account =
        budget.openForCall(
            tenant,
            () ->
                stop(
                    Halt.overloaded(
                        "The call's memory was borrowed, and another tenant needs it. Try again, or use less.")));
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
  public Account account() {
    return account;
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

  /** The same while it is computing. That costs a system call. */
  Duration computedSoFar() {
    return computed().plusNanos(isComputing ? ThreadClock.nanos() - threadNanosAtStart : 0);
  }

  void limitRows(@Nullable RowLimit rowLimit) {
    this.rowLimit = rowLimit;
  }

  public long nanosLeft() {
    return timeoutNanos - (System.nanoTime() - startNanos);
  }

  public void startComputing(Turn turn) {
    this.turn = turn;
    isComputing = true;
    computingSince = System.nanoTime();
    threadNanosAtStart = ThreadClock.nanos();
  }

  /** For a call that goes on in a container, where it takes no turns. */
  public void leaveProcessors() {
    turn = null;
  }

  public void stopComputing() {
    isComputing = false;
    computeNanosLeft -= ThreadClock.nanos() - threadNanosAtStart;
  }

  /** Does work of the host's own, which takes the call's time but none of its {@code compute}. */
  public <T> T uncounted(Supplier<T> work) {
    stopComputing();
    try {
      return work.get();
    } finally {
      enterThread();
    }
  }

  /** Stops counting this thread's time, as the guest goes on in another. */
  public void leaveThread() {
    stopComputing();
  }

  /** Counts this thread's time from now on. */
  public void enterThread() {
    startComputing(requireNonNull(turn));
  }

  /** Runs something that may block, with the processor left to other calls meanwhile. */
  public void offProcessor(Runnable work) {
    Turn held = turn;
    if (held == null) {
      work.run();
      return;
    }
    boolean wasComputing = isComputing;
    if (wasComputing) {
      stopComputing();
    }
    held.giveUp();
    try {
      work.run();
    } finally {
      held.retake();
      if (wasComputing) {
        startComputing(held);
      }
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

  /**
   * Returns what {@code attempt} gives, once there is room for a slot. The call ends as overloaded
   * if none is likely to come, or none has by its deadline.
   */
  public <T> T awaitSlot(long bytes, Supplier<@Nullable T> attempt) {
    T slot;
    while ((slot = attempt.get()) == null) {
      offProcessor(
          () -> {
            Thread.interrupted();
            if (nanosLeft() <= 0 || !account.awaitRoomForSlot(bytes)) {
              throw Account.noRoom();
            }
          });
      checkNotStopped();
    }
    return slot;
  }

  /** Ends the call if it was stopped or its time is up. */
  public void checkDeadline() {
    checkDeadline(System.nanoTime());
  }

  private void checkNotStopped() {
    Halt reason = stopReason;
    if (reason != null) {
      throw reason;
    }
  }

  private void checkDeadline(long now) {
    checkNotStopped();
    if (now - startNanos >= timeoutNanos) {
      throw timedOut();
    }
  }

  /** The same, or if it has computed for too long. A long call lets others run here. */
  public void check() {
    long now = System.nanoTime();
    checkDeadline(now);
    Turn held = requireNonNull(turn);
    // The thread's clock costs a system call, and cannot be ahead of the wall clock.
    if (isComputing && now - computingSince >= computeNanosLeft) {
      stopComputing();
      startComputing(held);
    }
    if (computeNanosLeft <= 0) {
      throw Halt.computedTooLong(limits);
    }
    if (held.isOver(now)) {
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
        Meter.this.reserveHeap(bytes);
      }

      @Override
      public void releaseHeap(long bytes) {
        account.release(bytes);
      }
    };
  }

  @Override
  public long refuel(long fuelUsed) {
    checkFuel(fuelUsed);
    check();
    if (rowLimit != null) {
      rowLimit.check(this);
    }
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
    if (!account.tryReserve(bytes)) {
      offProcessor(() -> account.reserve(bytes));
    }
  }

  @Override
  public void releaseHeap(long bytes) {
    account.release(bytes);
  }

  /** As {@link #reserveHeap}, for what waits. See {@link Account#reserveForWaiting}. */
  public void reserveForWaiting(long bytes) {
    if (!account.tryReserveForWaiting(bytes)) {
      offProcessor(() -> account.reserveForWaiting(bytes));
    }
  }
}
