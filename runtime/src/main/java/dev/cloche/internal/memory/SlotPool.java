package dev.cloche.internal.memory;

import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Memory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Instances that are ready to run. A slot passes between tenants, so it is restored before it comes
 * back here: that is the isolation boundary.
 */
public final class SlotPool {
  private static final int MAX_IDLE_SLOTS = 16 + 2 * Runtime.getRuntime().availableProcessors();

  /** A slot that has grown more is dropped, so that no small call holds a large array. */
  private static final int MAX_KEPT_GROWTH_BYTES = 48 << 20;

  private final HeapBudget budget;

  /** The most recently used first, since its memory is still in the processor's caches. */
  private final Deque<Instance> idle = new ArrayDeque<>();

  private boolean closed;

  /** Makes a pool whose slots, idle or not, count against a budget. */
  public SlotPool(HeapBudget budget) {
    this.budget = budget;
    budget.register(this);
  }

  /** The budget that slots count against. */
  public HeapBudget budget() {
    return budget;
  }

  /** Returns an instance in the image's starting state. */
  public Instance lease(Image image) {
    Instance instance = takeIdle(image);
    if (instance != null) {
      return instance;
    }
    int capacity = Memory.capacityFor(image.snapshot());
    budget.reserve(capacity);
    try {
      return new Instance(image);
    } catch (OutOfMemoryError e) {
      budget.release(capacity);
      throw e;
    }
  }

  /** Takes an instance back, to use again if its state can be trusted. */
  public void release(Instance instance, boolean reusable) {
    if (!reusable
        || instance.capacity() - instance.image().snapshot().memoryBytes()
            > MAX_KEPT_GROWTH_BYTES) {
      instance.detach();
      budget.release(instance.capacity());
      return;
    }
    instance.restore();
    synchronized (this) {
      idle.addFirst(instance);
      if (closed || idle.size() > MAX_IDLE_SLOTS) {
        dropIdleSlot();
      }
    }
  }

  /** Drops every idle slot, and any that comes back later. */
  public synchronized void close() {
    closed = true;
    budget.unregister(this);
    while (!idle.isEmpty()) {
      dropIdleSlot();
    }
  }

  synchronized boolean dropIdleSlot() {
    Instance oldest = idle.pollLast();
    if (oldest != null) {
      budget.release(oldest.capacity());
    }
    return oldest != null;
  }

  private synchronized @Nullable Instance takeIdle(Image image) {
    for (Iterator<Instance> slots = idle.iterator(); slots.hasNext(); ) {
      Instance instance = slots.next();
      if (instance.image() == image) {
        slots.remove();
        return instance;
      }
    }
    return null;
  }
}
