package dev.cloche.internal.memory;

import dev.cloche.spi.Halt;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** How much of the JVM's heap guests may take together, so that they never exhaust it. */
public final class HeapBudget {
  /** Half the heap, for all the sandboxes of a process. */
  public static final HeapBudget SHARED = new HeapBudget(Runtime.getRuntime().maxMemory() / 2);

  private final AtomicLong available;
  private final List<SlotPool> pools = new CopyOnWriteArrayList<>();

  /** Makes a budget of its own. */
  public HeapBudget(long bytes) {
    available = new AtomicLong(bytes);
  }

  /** Takes heap, dropping idle slots to make room, or ends the call as overloaded. */
  public void reserve(long bytes) {
    while (!tryReserve(bytes)) {
      if (pools.stream().noneMatch(SlotPool::dropIdleSlot)) {
        throw Halt.overloaded("The host has no memory to spare just now. Try again, or use less.");
      }
    }
  }

  /** Gives heap back. */
  public void release(long bytes) {
    available.addAndGet(bytes);
  }

  void register(SlotPool pool) {
    pools.add(pool);
  }

  void unregister(SlotPool pool) {
    pools.remove(pool);
  }

  private boolean tryReserve(long bytes) {
    long seen;
    do {
      seen = available.get();
    } while (seen >= bytes && !available.compareAndSet(seen, seen - bytes));
    return seen >= bytes;
  }
}
