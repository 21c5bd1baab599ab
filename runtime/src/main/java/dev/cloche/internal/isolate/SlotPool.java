package dev.cloche.internal.isolate;

import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.schedule.Alarms;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Memory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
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
   * @param onlyFor the only tenant that may have it, if its array has grown or was lent. A guest
   *     can probe an array's length, and a lender's frames are live
   */
  private record Slot(Instance instance, @Nullable String onlyFor, long idleSinceNanos) {}

  private final HeapBudget budget;
  private final Alarms alarms;

  /** The most recently used first, since its memory is still in the processor's caches. */
  private final Deque<Slot> idle = new ArrayDeque<>();

  private boolean willTrim;
  private boolean closed;

  /** Makes a pool whose slots, idle or not, count against a budget. */
  public SlotPool(HeapBudget budget, Alarms alarms) {
    this.alarms = alarms;
    this.budget = budget;
    budget.register(this);
  }

  /** Returns an instance in the image's starting state, or null if there is no room just now. */
  public @Nullable Instance tryLease(Image image, Account account) {
    Instance instance = takeIdle(image, account.tenant());
    int baseBytes = baseBytesOf(image);
    if (account.tryReserveSlot(instance == null ? baseBytes : instance.capacity(), baseBytes)) {
      return instance == null ? create(image, account) : instance;
    }
    if (instance == null) {
      return null;
    }
    if (instance.capacity() > baseBytes) {
      // A new one is smaller.
      return tryLease(image, account);
    }
    keep(new Slot(instance, ownerOf(instance, account), System.nanoTime()));
    return null;
  }

  /** The same, or ends the call. It does not wait for other slots, since the caller holds one. */
  Instance leaseSecond(Image image, Account account) {
    Instance instance = tryLease(image, account);
    if (instance != null) {
      return instance;
    }
    account.reserveSlot(baseBytesOf(image), baseBytesOf(image));
    return create(image, account);
  }

  /** Takes an instance back, to use again if its state can be trusted. */
  public void release(Instance instance, Account account, boolean reusable) {
    int baseBytes = baseBytesOf(instance.image());
    int growth = instance.capacity() - baseBytes;
    boolean isKept =
        reusable && growth <= Math.max(MAX_KEPT_GROWTH_BYTES, instance.image().preloadedBytes());
    if (isKept) {
      instance.restore();
    } else {
      instance.detach();
    }
    account.releaseSlot(instance.capacity(), baseBytes);
    if (isKept) {
      keep(new Slot(instance, ownerOf(instance, account), System.nanoTime()));
    }
  }

  /** What a slot takes when it is new. */
  static int baseBytesOf(Image image) {
    return Memory.capacityFor(image.snapshot());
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
      budget.countIdle(-oldest.instance().capacity());
    }
    return oldest != null;
  }

  private static @Nullable String ownerOf(Instance instance, Account account) {
    return instance.capacity() > baseBytesOf(instance.image()) || instance.isLentArray()
        ? account.tenant()
        : null;
  }

  private static Instance create(Image image, Account account) {
    try {
      return new Instance(image);
    } catch (OutOfMemoryError e) {
      account.releaseSlot(baseBytesOf(image), baseBytesOf(image));
      throw e;
    }
  }

  private void keep(Slot slot) {
    synchronized (this) {
      idle.addFirst(slot);
      budget.countIdle(slot.instance().capacity());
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

  private synchronized @Nullable Instance takeIdle(Image image, String tenant) {
    for (Iterator<Slot> slots = idle.iterator(); slots.hasNext(); ) {
      Slot slot = slots.next();
      if (slot.instance().image() == image
          && (slot.onlyFor() == null || tenant.equals(slot.onlyFor()))) {
        slots.remove();
        budget.countIdle(-slot.instance().capacity());
        return slot.instance();
      }
    }
    return null;
  }
}
