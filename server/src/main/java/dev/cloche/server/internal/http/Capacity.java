package dev.cloche.server.internal.http;

import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** What requests hold before and beside the sandbox's own budget: heap for bodies, and threads. */
final class Capacity {
  private static final int MAX_THREADS_PER_TENANT = 256;

  final int maxBodyBytes;
  private final long totalHeapBytes = Runtime.getRuntime().maxMemory() / 3;
  private final AtomicLong heapBytes = new AtomicLong();
  private final AtomicInteger requests = new AtomicInteger();
  private final Map<String, Semaphore> threadsByTenant = new ConcurrentHashMap<>();
  private final OwnThreads threads = new OwnThreads("cloche-request");

  Capacity(int maxBodyBytes) {
    this.maxBodyBytes = maxBodyBytes;
  }

  void enter() {
    requests.incrementAndGet();
  }

  void leave(long heldBytes) {
    heapBytes.addAndGet(-heldBytes);
    requests.decrementAndGet();
  }

  int requests() {
    return requests.get();
  }

  /** Takes more heap for a request that holds some already. */
  void reserve(long bytes, long heldBytes) {
    if (heldBytes + bytes > totalHeapBytes) {
      throw new Problem(413, "The body is too large for this server's memory.");
    }
    if (heapBytes.addAndGet(bytes) > totalHeapBytes) {
      heapBytes.addAndGet(-bytes);
      throw new Problem(429, "The server has no memory to spare for the body just now.");
    }
  }

  /**
   * Runs work that may block for long, so that no tenant can take the threads that accept requests.
   */
  CompletableFuture<Void> runBlocking(String tenant, Runnable work) {
    Semaphore share =
        threadsByTenant.computeIfAbsent(tenant, unused -> new Semaphore(MAX_THREADS_PER_TENANT));
    if (!share.tryAcquire()) {
      throw new Problem(
          429,
          "The tenant has " + MAX_THREADS_PER_TENANT + " streams and slow requests open already.");
    }
    return CompletableFuture.runAsync(work, threads)
        .whenComplete((done, failure) -> share.release());
  }

  Executor threads() {
    return threads;
  }

  void awaitIdle(Duration patience) {
    for (long end = System.nanoTime() + patience.toNanos();
        requests.get() > 0 && System.nanoTime() - end < 0; ) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  void close() {
    threads.close(Duration.ofSeconds(2));
  }
}
