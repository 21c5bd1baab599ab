package dev.cloche.server.internal.http;

import dev.cloche.MemoryHold;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** What requests hold before and beside the sandbox's own budget: heap for bodies, and threads. */
final class Capacity {
  private static final int MAX_THREADS_PER_TENANT = 256;
  private static final long MAX_SPARE_BYTES = 32 << 20;

  private final long totalBytes = Runtime.getRuntime().maxMemory() / 3;

  /** The last of the heap is for tenants that hold little. */
  private final long spareBytes = Math.min(totalBytes / 8, MAX_SPARE_BYTES);

  private final Executor executor;
  private final AtomicInteger requests = new AtomicInteger();
  private final Map<String, Semaphore> threadsByTenant = new ConcurrentHashMap<>();
  private final OwnThreads threads = new OwnThreads("cloche-request");
  private final Map<String, Long> bytesByTenant = new HashMap<>();
  private long heldBytes;

  /** Takes the threads for work that does not block. */
  Capacity(Executor executor) {
    this.executor = executor;
  }

  Tab open(String tenant) {
    requests.incrementAndGet();
    return new Tab(tenant);
  }

  int requests() {
    return requests.get();
  }

  void awaitIdle(Duration patience) {
    for (long start = System.nanoTime();
        requests.get() > 0 && System.nanoTime() - start < patience.toNanos(); ) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  void close() {
    threads.close(Duration.ofSeconds(2));
  }

  /** What one request holds, until its answer has been sent. */
  final class Tab {
    private final String tenant;
    private final List<MemoryHold> holds = new ArrayList<>(0);
    private long bytes;
    private boolean isClosed;

    private Tab(String tenant) {
      this.tenant = tenant;
    }

    Executor executor() {
      return executor;
    }

    void reserve(long more) {
      synchronized (Capacity.this) {
        if (bytes + more > totalBytes - spareBytes) {
          throw new Problem(413, "The body is too large for this server's memory.");
        }
        boolean holdsLittle = bytesByTenant.getOrDefault(tenant, 0L) + more <= spareBytes / 4;
        if (heldBytes + more > totalBytes - (holdsLittle ? 0 : spareBytes)) {
          throw new Problem(429, "The server has no memory to spare for the body just now.");
        }
        count(isClosed ? 0 : more);
      }
    }

    void add(MemoryHold hold) {
      synchronized (Capacity.this) {
        if (!isClosed) {
          holds.add(hold);
          return;
        }
      }
      hold.close();
    }

    /**
     * Runs work that may block for long, so that no tenant can take the threads that accept
     * requests.
     */
    CompletableFuture<Void> runBlocking(Runnable work) {
      Semaphore share =
          threadsByTenant.computeIfAbsent(tenant, unused -> new Semaphore(MAX_THREADS_PER_TENANT));
      if (!share.tryAcquire()) {
        throw new Problem(
            429, "The tenant has " + MAX_THREADS_PER_TENANT + " slow requests open already.");
      }
      Executor ownThread =
          task -> {
            if (!threads.tryExecute(task)) {
              share.release();
              throw new Problem(429, "The server has no thread to spare just now.");
            }
          };
      return CompletableFuture.runAsync(work, ownThread)
          .whenComplete((done, failure) -> share.release());
    }

    void close() {
      synchronized (Capacity.this) {
        isClosed = true;
        count(-bytes);
      }
      holds.forEach(MemoryHold::close);
      requests.decrementAndGet();
    }

    private void count(long change) {
      bytes += change;
      heldBytes += change;
      bytesByTenant.merge(tenant, change, Long::sum);
    }
  }
}
