package dev.cloche.internal.binding;

import dev.cloche.internal.schedule.Spin;
import dev.cloche.spi.support.OwnThreads;
import dev.cloche.spi.support.ThreadMaker;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Runs handlers, which may block. Each tenant has a capped share of the threads, so that one whose
 * handlers hang holds up no other.
 */
public final class HandlerThreads {
  private static final int MAX_PER_TENANT = 64;

  /** Past this, only a tenant that has no thread gets one, up to as many again. */
  private static final int MAX_SHARED = 1024;

  /** A guest's next host call often comes sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = 60_000;

  private static final class Share {
    final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    int threads;
    int busy;
  }

  private final Map<String, Share> shares = new HashMap<>();
  private final OwnThreads threads;
  private int threadCount;

  public HandlerThreads(ThreadMaker maker) {
    threads = new OwnThreads("cloche-handler", maker);
  }

  /** Runs work, and returns false if no thread ever will. */
  public synchronized boolean execute(String tenant, Runnable work) {
    if (threads.isClosed()) {
      return false;
    }
    Share share = shares.computeIfAbsent(tenant, unused -> new Share());
    share.queue.add(work);
    addThreadIfNeeded(tenant, share);
    if (share.threads == 0) {
      shares.remove(tenant);
    }
    return share.threads > 0;
  }

  /** Interrupts the handlers, and waits a little for those that heed it. */
  public void close() {
    synchronized (this) {
      threads.interrupt();
    }
    threads.close(Duration.ofSeconds(2));
  }

  /** One free thread is enough: before it takes work, it sees to it that another is free. */
  private void addThreadIfNeeded(String tenant, Share share) {
    if (share.busy == share.threads
        && share.threads < MAX_PER_TENANT
        && !share.queue.isEmpty()
        && threadCount < (share.threads == 0 ? 2 : 1) * MAX_SHARED
        && threads.tryExecute(() -> drain(tenant, share))) {
      share.threads++;
      threadCount++;
    }
  }

  private void drain(String tenant, Share share) {
    for (Runnable work = take(tenant, share); work != null; work = take(tenant, share)) {
      try {
        work.run();
      } catch (RuntimeException | Error e) {
        // The share counts on this thread, so it must live.
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "A handler's thread failed.", e);
      } finally {
        synchronized (this) {
          share.busy--;
        }
      }
      Spin.until(() -> !share.queue.isEmpty(), SPIN_NANOS);
    }
  }

  private synchronized @Nullable Runnable take(String tenant, Share share) {
    Runnable work = share.queue.poll();
    if (work != null) {
      share.busy++;
      addThreadIfNeeded(tenant, share);
    } else {
      threadCount--;
      if (--share.threads == 0) {
        shares.remove(tenant);
      }
    }
    return work;
  }
}
