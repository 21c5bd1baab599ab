package dev.cloche.spi.support;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Daemon threads that are made on demand, and whose end can be waited for. */
public final class OwnThreads implements Executor {
  private final Set<Thread> started = ConcurrentHashMap.newKeySet();
  private final ExecutorService pool;

  /** Takes the threads' name. */
  public OwnThreads(String name) {
    this(name, ThreadMaker.DAEMONS);
  }

  /** Takes also what makes them. */
  public OwnThreads(String name, ThreadMaker maker) {
    pool =
        Executors.newCachedThreadPool(
            work -> {
              Thread thread =
                  maker.make(
                      name,
                      0,
                      () -> {
                        started.add(Thread.currentThread());
                        work.run();
                      });
              started.removeIf(other -> other.getState() == Thread.State.TERMINATED);
              return thread;
            });
  }

  @Override
  public void execute(Runnable work) {
    pool.execute(work);
  }

  /** Runs work, and returns false if it is closed or the system has no thread to give. */
  public boolean tryExecute(Runnable work) {
    try {
      pool.execute(work);
      return true;
    } catch (RejectedExecutionException | OutOfMemoryError e) {

      return false;
    }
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
