package dev.cloche.internal.memory;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How much of the JVM's heap guests may take together, so that they never exhaust it.
 *
 * <p>It is divided equally among the tenants that have calls, and one more that may come. A tenant
 * may borrow beyond its share, but leaves some headroom. When a tenant within its share finds no
 * room, the tenant that has borrowed most loses its largest call.
 */
public final class HeapBudget {
  /** Half the heap, for all the sandboxes of a process. */
  public static final HeapBudget SHARED = new HeapBudget(Runtime.getRuntime().maxMemory() / 2);

  private static final long MAX_HEADROOM_BYTES = 64 << 20;
  private static final long SMALL_BYTES = 64 * 1024;
  private static final long MAX_WORKING_ROOM_BYTES = 256 << 20;

  /** Keeps idle slots, which are room that any tenant may have. */
  public interface Pool {
    /** Drops one idle slot, and returns whether there was any. */
    boolean dropIdleSlot();
  }

  /** What heap is wanted for, which decides how much must be left. */
  enum Purpose {
    RUNNING,
    SLOT,
    WAITING
  }

  private static final class Balance {
    final Set<Account> calls = new HashSet<>();
    long bytes;
    int slots;
  }

  private final long totalBytes;
  private final Map<String, Balance> balances = new HashMap<>();
  private final List<Pool> pools = new CopyOnWriteArrayList<>();
  private final AtomicLong idleBytes = new AtomicLong();
  private long takenBytes;

  /** What the slots that are in use took when they were new. */
  private long slotBytes;

  /** What evicted calls have yet to give back. */
  private long dueBytes;

  private int tenantsWithCalls;
  private int waiters;

  /** Makes a budget of its own. */
  public HeapBudget(long bytes) {
    totalBytes = bytes;
  }

  /** Opens an account for something that cannot be evicted. */
  public Account open(String tenant) {
    return new Account(this, tenant, null);
  }

  /** Opens an account for a call, which {@code evict} brings to its end without blocking. */
  public Account openForCall(String tenant, Runnable evict) {
    return new Account(this, tenant, evict);
  }

  /** How much is taken, idle slots included. */
  public synchronized long usedBytes() {
    return takenBytes + idleBytes.get();
  }

  /** How much one tenant holds. */
  public synchronized long usedBytes(String tenant) {
    Balance balance = balances.get(tenant);
    return balance == null ? 0 : balance.bytes;
  }

  /** Has a pool make room when there is none. */
  public void register(Pool pool) {
    pools.add(pool);
  }

  /** Undoes {@link #register}. */
  public void unregister(Pool pool) {
    pools.remove(pool);
  }

  /** Counts a slot that has become idle or, with a negative size, one that no longer is. */
  public void countIdle(long bytes) {
    idleBytes.addAndGet(bytes);
  }

  boolean tryTake(Account account, long bytes, Purpose purpose) {
    synchronized (this) {
      if (account.isClosed || shortfall(account, bytes, purpose) > 0) {
        return false;
      }
      move(account, bytes);
    }
    dropSlotsBeyondTotal();
    return true;
  }

  /** Sets an account's balance, whether or not there is room. */
  void settle(Account account, long bytes) {
    synchronized (this) {
      move(account, bytes - account.bytes);
    }
    dropSlotsBeyondTotal();
  }

  synchronized void release(Account account, long bytes) {
    move(account, -bytes);
  }

  synchronized void close(Account account) {
    move(account, -account.bytes);
    account.isClosed = true;
  }

  /** Counts a slot that the account has just paid for or, with a negative size, is to give up. */
  synchronized void countSlot(Account account, long baseBytes) {
    slotBytes += baseBytes;
    requireNonNull(balances.get(account.tenant)).slots += Long.signum(baseBytes);
  }

  synchronized boolean hasSlotsInUse() {
    return slotBytes > 0;
  }

  /** Calls in a loan for a tenant within its share, and returns whether any heap is on its way. */
  boolean reclaim(Account account, long bytes, Purpose purpose) {
    Account victim;
    synchronized (this) {
      if (account.isClosed || account.isEvicted || wouldBorrow(account, bytes)) {
        return false;
      }
      if (shortfall(account, bytes, purpose) <= dueBytes) {
        return true;
      }
      victim = largestBorrowedCall();
      if (victim == null) {
        return false;
      }
      victim.isEvicted = true;
      dueBytes += victim.bytes;
    }
    requireNonNull(victim.evict).run();
    return true;
  }

  /** Waits at most so long, if there is still no room, for any heap to be given back. */
  synchronized void awaitRelease(Account account, long bytes, Purpose purpose, long millis) {
    if (shortfall(account, bytes, purpose) > 0) {
      waiters++;
      try {
        TimeUnit.MILLISECONDS.timedWait(this, millis);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        waiters--;
      }
    }
  }

  private long shortfall(Account account, long bytes, Purpose purpose) {
    return bytes == 0 ? 0 : takenBytes + bytes + roomToLeave(account, bytes, purpose) - totalBytes;
  }

  private long roomToLeave(Account account, long bytes, Purpose purpose) {
    boolean borrows = wouldBorrow(account, bytes);
    long full = Math.min(totalBytes / 8, MAX_HEADROOM_BYTES);
    // A call that has its slot should not fail for want of a few bytes more.
    long headroom = bytes <= SMALL_BYTES ? (borrows ? full / 8 : 0) : (borrows ? full : full / 4);
    return switch (purpose) {
      case RUNNING -> headroom;
      // A further call can wait, while one that is running has to grow or end.
      case SLOT -> borrows && holdsSlot(account.tenant) ? 2 * headroom : headroom;
      // What waits will need a slot to go on, and the slots that are in use will come back.
      case WAITING ->
          Math.max(
              headroom,
              Math.min(totalBytes / 3, MAX_WORKING_ROOM_BYTES) / (borrows ? 1 : 2) - slotBytes);
    };
  }

  private boolean holdsSlot(String tenant) {
    Balance balance = balances.get(tenant);
    return balance != null && balance.slots > 0;
  }

  private boolean wouldBorrow(Account account, long bytes) {
    return usedBytes(account.tenant) + bytes > shareBytes();
  }

  private long shareBytes() {
    return totalBytes / (Math.max(1, tenantsWithCalls) + 1);
  }

  private @Nullable Account largestBorrowedCall() {
    Account largest = null;
    long mostKept = shareBytes();
    for (Balance balance : balances.values()) {
      long kept =
          balance.bytes
              - balance.calls.stream()
                  .filter(call -> call.isEvicted)
                  .mapToLong(call -> call.bytes)
                  .sum();
      Optional<Account> call =
          balance.calls.stream()
              .filter(one -> !one.isEvicted)
              .max(Comparator.comparingLong(one -> one.bytes));
      if (kept > mostKept && call.isPresent()) {
        mostKept = kept;
        largest = call.get();
      }
    }
    return largest;
  }

  private void move(Account account, long bytes) {
    if (account.isClosed || bytes == 0) {
      return;
    }
    Balance balance = balances.computeIfAbsent(account.tenant, tenant -> new Balance());
    boolean wasEmpty = account.bytes == 0;
    account.bytes += bytes;
    balance.bytes += bytes;
    takenBytes += bytes;
    dueBytes += account.isEvicted ? bytes : 0;
    if (account.evict != null
        && wasEmpty
        && balance.calls.add(account)
        && balance.calls.size() == 1) {
      tenantsWithCalls++;
    }
    if (account.bytes == 0 && balance.calls.remove(account) && balance.calls.isEmpty()) {
      tenantsWithCalls--;
    }
    if (balance.bytes == 0 && balance.calls.isEmpty()) {
      balances.remove(account.tenant);
    }
    if (bytes < 0 && waiters > 0) {
      notifyAll();
    }
  }

  private void dropSlotsBeyondTotal() {
    boolean hasDropped = true;
    while (hasDropped && usedBytes() > totalBytes) {
      hasDropped = pools.stream().anyMatch(Pool::dropIdleSlot);
    }
  }
}
