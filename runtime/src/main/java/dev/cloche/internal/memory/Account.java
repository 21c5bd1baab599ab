package dev.cloche.internal.memory;

import dev.cloche.internal.memory.HeapBudget.Purpose;
import dev.cloche.spi.call.Halt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What one call, session or result holds of a {@link HeapBudget}, in its tenant's name.
 * Thread-safe.
 */
public final class Account {
  /** An evicted call ends at its next check, unless the application's code holds it up. */
  private static final long RECLAIM_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long POLL_MILLIS = 20;

  final String tenant;
  final @Nullable Runnable evict;

  // The budget guards these.
  long bytes;
  boolean isEvicted;
  boolean isClosed;

  private final HeapBudget budget;

  Account(HeapBudget budget, String tenant, @Nullable Runnable evict) {
    this.budget = budget;
    this.tenant = tenant;
    this.evict = evict;
  }

  /** What ends a call for which there is no room. */
  public static Halt noRoom() {
    return Halt.overloaded("The host has no memory to spare just now. Try again, or use less.");
  }

  public String tenant() {
    return tenant;
  }

  /** Takes heap if there is room at once. */
  public boolean tryReserve(long count) {
    return budget.tryTake(this, count, Purpose.RUNNING);
  }

  /** Takes heap, or ends the call as overloaded. It may wait for a loan to be given back. */
  public void reserve(long count) {
    reserve(count, Purpose.RUNNING);
  }

  /**
   * As {@link #reserve}, for what waits. It leaves room for the slots that it will need to go on.
   */
  public void reserveForWaiting(long count) {
    reserve(count, Purpose.WAITING);
  }

  /** The same, if there is room at once. */
  public boolean tryReserveForWaiting(long count) {
    return budget.tryTake(this, count, Purpose.WAITING);
  }

  /** Gives heap back. */
  public void release(long count) {
    budget.release(this, count);
  }

  /** Takes heap for a slot whose size when new was {@code baseBytes}, if there is room at once. */
  public boolean tryReserveSlot(long count, long baseBytes) {
    boolean isTaken = budget.tryTake(this, count, Purpose.SLOT);
    if (isTaken) {
      budget.countSlot(this, baseBytes);
    }
    return isTaken;
  }

  /** Waits a moment for room for a slot, or returns false if no room is likely to come. */
  public boolean awaitRoomForSlot(long count) {
    boolean isLikely = budget.reclaim(this, count, Purpose.SLOT) || budget.hasSlotsInUse();
    if (isLikely) {
      budget.awaitRelease(this, count, Purpose.SLOT, POLL_MILLIS);
    }
    return isLikely;
  }

  /** As {@link #reserve}, for a slot that cannot wait for others to come back. */
  public void reserveSlot(long count, long baseBytes) {
    reserve(count);
    budget.countSlot(this, baseBytes);
  }

  /** Gives a slot's heap back. */
  public void releaseSlot(long count, long baseBytes) {
    budget.countSlot(this, -baseBytes);
    release(count);
  }

  /** Holds just this much from now on. It cannot fail, since it is for what exists already. */
  public void settle(long count) {
    budget.settle(this, count);
  }

  /** Gives everything back, and refuses to take more. */
  public void close() {
    budget.close(this);
  }

  private void reserve(long count, Purpose purpose) {
    if (budget.tryTake(this, count, purpose)) {
      return;
    }
    long start = System.nanoTime();
    do {
      if (System.nanoTime() - start > RECLAIM_NANOS
          || Thread.currentThread().isInterrupted()
          || !budget.reclaim(this, count, purpose)) {
        throw noRoom();
      }
      budget.awaitRelease(this, count, purpose, POLL_MILLIS);
    } while (!budget.tryTake(this, count, purpose));
  }
}
