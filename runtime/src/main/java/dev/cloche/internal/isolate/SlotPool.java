package dev.cloche.internal.isolate;

import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.schedule.Alarms;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Memory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Instances that are ready to run. A slot passes between tenants, so it is restored before it comes
 * back here: that is the isolation boundary.
 */
public final class SlotPool implements HeapBudget.Pool {
  private static final int MAX_IDLE_SLOTS = 16 + 2 * Runtime.getRuntime().availableProcessors();

  private static final Duration IDLE_TIME = Duration.ofSeconds(30);

  /** A slot that has grown more is dropped, so that no small call holds a large array. */
  private static final int MAX_KEPT_GROWTH_BYTES = 48 << 20;

  /**
   * An idle instance.
   *
   * @param grownBy the only tenant that may have it, since a guest can probe its array's length
   */
  private record Slot(Instance instance, @Nullable String grownBy, long idleSinceNanos) {}

  private final HeapBudget budget;
  private final Alarms alarms;

  /** The most recently used first, since its memory is still in the processor's caches. */
  private final Deque<Slot> idle = new ArrayDeque<>();

  /** What its slots took when they were new, idle or not. */
  private final AtomicLong baseBytes = new AtomicLong();

  private boolean willTrim;
  private boolean closed;

  /** Makes a pool whose slots, idle or not, count against a budget. */
  public SlotPool(HeapBudget budget, Alarms alarms) {
    this.alarms = alarms;
    this.budget = budget;
    budget.register(this);
  }

  /** Returns an instance in the image's starting state. */
  public Instance lease(Image image, String tenant) {
    Instance instance = takeIdle(image, tenant);
    if (instance != null) {
      return instance;
    }
    int capacity = Memory.capacityFor(image.snapshot());
    budget.reserve(capacity);
    try {
      instance = new Instance(image);
      baseBytes.addAndGet(capacity);
      return instance;
    } catch (OutOfMemoryError e) {
      budget.release(capacity);
      throw e;
    }
  }

  /** Takes an instance back, to use again if its state can be trusted. */
  public void release(Instance instance, String tenant, boolean reusable) {
    int growth = instance.capacity() - Memory.capacityFor(instance.image().snapshot());
    if (!reusable || growth > MAX_KEPT_GROWTH_BYTES) {
      instance.detach();
      discard(instance);
      return;
    }
    instance.restore();
    synchronized (this) {
      idle.addFirst(new Slot(instance, growth > 0 ? tenant : null, System.nanoTime()));
      if (closed || idle.size() > MAX_IDLE_SLOTS) {
        dropIdleSlot();
      }
      if (willTrim) {
        return;
      }
      willTrim = true;
    }
    trimLater();
  }

  /** Drops the slots that no call has needed for so long, and returns whether any is left. */
  public synchronized boolean dropSlotsIdleFor(Duration time) {
    long now = System.nanoTime();
    while (!idle.isEmpty() && now - idle.getLast().idleSinceNanos() >= time.toNanos()) {
      dropIdleSlot();
    }
    return !idle.isEmpty();
  }

  /** Drops every idle slot, and any that comes back later. */
  public synchronized void close() {
    closed = true;
    budget.unregister(this);
    dropSlotsIdleFor(Duration.ZERO);
  }

  @Override
  public synchronized boolean dropIdleSlot() {
    Slot oldest = idle.pollLast();
    if (oldest != null) {
      discard(oldest.instance());
    }
    return oldest != null;
  }

  @Override
  public long baseBytes() {
    return baseBytes.get();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the sandbox cancels it.
  private void trimLater() {
    alarms.after(
        IDLE_TIME.toNanos(),
        () -> {
          if (trim()) {
            trimLater();
          }
        });
  }

  private synchronized boolean trim() {
    willTrim = dropSlotsIdleFor(IDLE_TIME);
    return willTrim;
  }

  private void discard(Instance instance) {
    baseBytes.addAndGet(-Memory.capacityFor(instance.image().snapshot()));
    budget.release(instance.capacity());
  }

  private synchronized @Nullable Instance takeIdle(Image image, String tenant) {
    for (Iterator<Slot> slots = idle.iterator(); slots.hasNext(); ) {
      Slot slot = slots.next();
      if (slot.instance().image() == image
          && (slot.grownBy() == null || tenant.equals(slot.grownBy()))) {
        slots.remove();
        return slot.instance();
      }
    }
    return null;
  }
}
