package dev.cloche.internal.session;

import dev.cloche.internal.schedule.Alarms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Has leases taken and renewed in time. They share one alarm, since setting one would wake a thread
 * for each call.
 */
final class Renewals {
  private static final long TICK_NANOS = 20_000_000;

  private final Alarms alarms;
  private final Executor threads;
  private final Map<Lease, Long> dueNanos = new HashMap<>();
  private boolean isTicking;

  Renewals(Alarms alarms, Executor threads) {
    this.alarms = alarms;
    this.threads = threads;
  }

  synchronized void add(Lease lease, long afterNanos) {
    dueNanos.put(lease, System.nanoTime() + afterNanos);
    if (!isTicking) {
      tickLater();
    }
  }

  synchronized void remove(Lease lease) {
    dueNanos.remove(lease);
  }

  private synchronized void tick() {
    long now = System.nanoTime();
    List<Lease> due =
        dueNanos.entrySet().stream()
            .filter(lease -> now - lease.getValue() >= 0)
            .map(Map.Entry::getKey)
            .toList();
    for (Lease lease : due) {
      dueNanos.remove(lease);
      threads.execute(lease::renew);
    }
    isTicking = false;
    if (!dueNanos.isEmpty()) {
      tickLater();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the sandbox cancels it.
  private void tickLater() {
    isTicking = true;
    alarms.after(TICK_NANOS, this::tick);
  }
}
