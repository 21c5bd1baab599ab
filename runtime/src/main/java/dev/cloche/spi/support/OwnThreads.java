package dev.cloche.spi.support;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Daemon threads that are made on demand, and whose end can be waited for. */
public final class OwnThreads implements Executor {
  private final Set<Thread> started = ConcurrentHashMap.newKeySet();
  private final ExecutorService pool;

  /** Takes the threads' name. */
  public OwnThreads(String name) {
    pool =
        Executors.newCachedThreadPool(
            work -> {
              var thread = new Thread(null, work, name, 0, false);
              thread.setDaemon(true);
              started.removeIf(other -> other.getState() == Thread.State.TERMINATED);
              started.add(thread);
              return thread;
            });
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  /** Whether it refuses work. */
  public boolean isClosed() {
    return pool.isShutdown();
  }

  /** Refuses more work, and interrupts what is running. */
  public void interrupt() {
    pool.shutdownNow();
  }

  /** Refuses more work, and waits at most so long for what is running. */
  public void close(Duration patience) {
    pool.shutdown();
    try {
      if (pool.awaitTermination(patience.toNanos(), TimeUnit.NANOSECONDS)) {
        // An executor has terminated a moment before its threads have.
        for (Thread thread : started) {
          thread.join();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
