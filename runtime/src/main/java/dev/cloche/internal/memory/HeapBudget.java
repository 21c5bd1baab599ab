package dev.cloche.internal.memory;

import dev.cloche.spi.call.Halt;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** How much of the JVM's heap guests may take together, so that they never exhaust it. */
public final class HeapBudget {
  /** Half the heap, for all the sandboxes of a process. */
  public static final HeapBudget SHARED = new HeapBudget(Runtime.getRuntime().maxMemory() / 2);

  private static final long MAX_WORKING_ROOM_BYTES = 256 << 20;

  /** Keeps slots, and can give up those that are idle. */
  public interface Pool {
    /** Drops one idle slot, and returns whether there was any. */
    boolean dropIdleSlot();

    /** What its slots took when they were new, idle or not. */
    long baseBytes();
  }

  private final long totalBytes;
  private final AtomicLong available;
  private final List<Pool> pools = new CopyOnWriteArrayList<>();

  /** Makes a budget of its own. */
  public HeapBudget(long bytes) {
    totalBytes = bytes;
    available = new AtomicLong(bytes);
  }

  /** Takes heap, dropping idle slots to make room, or ends the call as overloaded. */
  public void reserve(long bytes) {
    reserve(bytes, 0);
  }

  /**
   * As {@link #reserve}, for what waits. It leaves room for the slots that it will need to go on.
   */
  public void reserveForWaiting(long bytes) {
    reserve(bytes, Math.min(totalBytes / 3, MAX_WORKING_ROOM_BYTES));
  }

  /** Gives heap back. */
  public void release(long bytes) {
    available.addAndGet(bytes);
  }

  /** How much is taken, idle slots included. */
  public long usedBytes() {
    return totalBytes - available.get();
  }

  /** Has a pool make room when there is none. */
  public void register(Pool pool) {
    pools.add(pool);
  }

  /** Undoes {@link #register}. */
  public void unregister(Pool pool) {
    pools.remove(pool);
  }

  /** Slots count as part of the room that is left, whether or not they are in use. */
  private void reserve(long bytes, long roomBytes) {
    while (!tryReserve(bytes, roomBytes == 0 ? 0 : Math.max(0, roomBytes - slotBytes()))) {
      if (pools.stream().noneMatch(Pool::dropIdleSlot)) {
        throw Halt.overloaded("The host has no memory to spare just now. Try again, or use less.");
      }
    }
  }

  private long slotBytes() {
    long bytes = 0;
    for (Pool pool : pools) {
      bytes += pool.baseBytes();
    }
    return bytes;
  }

  private boolean tryReserve(long bytes, long leaving) {
    long seen;
    do {
      seen = available.get();
    } while (seen - leaving >= bytes && !available.compareAndSet(seen, seen - bytes));
    return seen - leaving >= bytes;
  }
}
