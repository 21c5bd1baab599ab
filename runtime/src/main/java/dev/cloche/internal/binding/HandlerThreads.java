package dev.cloche.internal.binding;

import dev.cloche.internal.schedule.Scheduler;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs handlers, which may block. Each tenant has a capped share of the threads, so that one whose
 * handlers hang holds up no other.
 */
public final class HandlerThreads {
  private static final int MAX_PER_TENANT = 64;

  /** A guest's next host call often comes sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = Scheduler.CAN_SPIN ? 60_000 : 0;

  private static final class Share {
    final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    int threads;
    int busy;
  }

  private final Map<String, Share> shares = new HashMap<>();
  private final Set<Thread> started = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool(this::newThread);

  /** Runs work, unless this has been closed. */
  public synchronized void execute(String tenant, Runnable work) {
    if (threads.isShutdown()) {
      return;
    }
    Share share = shares.computeIfAbsent(tenant, unused -> new Share());
    share.queue.add(work);
    addThreadIfNeeded(tenant, share);
  }

  /** Interrupts the handlers, and waits a little for those that heed it. */
  public void close() {
    synchronized (this) {
      threads.shutdownNow();
    }
    try {
      if (threads.awaitTermination(2, TimeUnit.SECONDS)) {
        // An executor has terminated a moment before its threads have.
        for (Thread thread : started) {
          thread.join();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** One free thread is enough: before it takes work, it sees to it that another is free. */
  private void addThreadIfNeeded(String tenant, Share share) {
    if (share.busy == share.threads
        && share.threads < MAX_PER_TENANT
        && !share.queue.isEmpty()
        && !threads.isShutdown()) {
      threads.execute(() -> drain(tenant, share));
      share.threads++;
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
      for (long until = System.nanoTime() + SPIN_NANOS;
          share.queue.isEmpty() && System.nanoTime() - until < 0; ) {
        Thread.onSpinWait();
      }
    }
  }

  private synchronized @Nullable Runnable take(String tenant, Share share) {
    Runnable work = share.queue.poll();
    if (work != null) {
      share.busy++;
      addThreadIfNeeded(tenant, share);
    } else if (--share.threads == 0) {
      shares.remove(tenant);
    }
    return work;
  }

  private Thread newThread(Runnable work) {
    var thread = new Thread(null, work, "cloche-handler", 0, false);
    started.removeIf(other -> other.getState() == Thread.State.TERMINATED);
    started.add(thread);
    thread.setDaemon(true);
    return thread;
  }
}
