package dev.cloche.internal.isolate;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Meter;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.language.GuestThreads;
import dev.cloche.spi.wasm.Trap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's {@link GuestThreads}. JDK 17 cannot suspend a stack, so each is a JVM thread. They
 * pass one baton, and with it the call's turn on a processor, its meter and its instance.
 */
final class CallThreads implements GuestThreads {
  private static final int MAX_THREADS = 128;

  /** A thread's stack is not on the heap, but this keeps many of them from being free. */
  private static final long HEAP_BYTES_A_THREAD = 256 << 10;

  /** Unwinds a thread that is still waiting when the step ends. No guest can catch it. */
  private static final class Abandoned extends RuntimeException {
    Abandoned() {
      super(null, null, false, false);
    }
  }

  private static final class Runner {
    final Semaphore baton = new Semaphore(0);
    @Nullable Thread thread;
  }

  private final JobSpec spec;
  private final Meter meter;
  private final ThreadQuota quota;

  // Only the holder of the baton uses these.
  private final Runner first = new Runner();
  private final Map<Integer, Runner> runners = new HashMap<>(Map.of(0, first));
  private Runner current = first;
  private @Nullable Runner ended;
  private int lastNumber;
  private @Nullable Throwable failure;
  private boolean isClosing;

  CallThreads(JobSpec spec, Meter meter, ThreadQuota quota) {
    this.spec = spec;
    this.meter = meter;
    this.quota = quota;
  }

  @Override
  public int add(IntSupplier body) {
    if (runners.size() > MAX_THREADS) {
      return REFUSED;
    }
    meter.reserveHeap(HEAP_BYTES_A_THREAD);
    int number = ++lastNumber;
    var runner = new Runner();
    runner.thread = quota.start(spec.tenant(), () -> run(number, runner, body));
    if (runner.thread == null) {
      meter.releaseHeap(HEAP_BYTES_A_THREAD);
      return REFUSED;
    }
    runners.put(number, runner);
    return number;
  }

  @Override
  public void switchTo(int number) {
    Runner own = current;
    passTo(find(number));
    awaitBaton(own);
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    meter.check();
  }

  /** Unwinds the threads that are left, one at a time. The first thread calls it. */
  void close() {
    isClosing = true;
    runners.remove(0);
    for (Runner runner : runners.values()) {
      runner.baton.release();
      awaitEnd(runner);
    }
  }

  private void run(int number, Runner own, IntSupplier body) {
    Runner next = first;
    try {
      spec.grants().application().adoptThread();
      awaitBaton(own);
      int wanted = body.getAsInt();
      runners.remove(number);
      next = find(wanted);
    } catch (Abandoned abandoned) {
      return;
    } catch (RuntimeException | Error e) {
      // It ends the call, which only the first thread can do.
      runners.remove(number);
      failure = e;
    }
    ended = own;
    passTo(next);
  }

  private Runner find(int number) {
    Runner runner = runners.get(number);
    if (runner == null) {
      throw new Trap("it switched to a thread that it does not have");
    }
    return runner;
  }

  private void passTo(Runner next) {
    current = next;
    meter.leaveThread();
    next.baton.release();
  }

  private void awaitBaton(Runner own) {
    own.baton.acquireUninterruptibly();
    if (isClosing) {
      throw new Abandoned();
    }
    meter.enterThread();
    if (ended != null) {
      awaitEnd(ended);
      ended = null;
    }
  }

  /** The thread has only to unwind or return. */
  private void awaitEnd(Runner runner) {
    Thread thread = requireNonNull(runner.thread);
    boolean wasInterrupted = false;
    // The slot must not go back while the thread could touch it.
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
    quota.giveBack(spec.tenant());
    meter.releaseHeap(HEAP_BYTES_A_THREAD);
  }
}
